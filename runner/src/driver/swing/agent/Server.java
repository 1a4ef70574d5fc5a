package patchwalk.agent;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;

/** Waits for the JVM's first window, then answers requests on the pipes. */
public final class Server {
    private static final long WINDOW_POLL_MILLIS = 15;

    private Server() {}

    /** {@code instrumentation} is null in a runtime that lacks its class. */
    public static void install(String directory, Object instrumentation) {
        Internals.open(instrumentation, "java.base", "java.lang", "java.util", "java.util.concurrent",
                "jdk.internal.vm");
        if (instrumentation != null) {
            NativeThreads.ignoreThoseOfTheJvm();
        }
        Pins.seedRandomNumbers();
        Uncaught.watch();
        Thread thread = new Thread(Threads.rootGroup(), () -> run(new File(directory), instrumentation), "patchwalk");
        thread.setDaemon(true);
        thread.start();
    }

    private static void run(File directory, Object instrumentation) {
        try {
            NativeThreads.ignoreCurrent();
            while (Threads.eventThread() == null || !Windows.anyShowing()) {
                Uncaught.watch();
                Thread.sleep(WINDOW_POLL_MILLIS);
            }
            Internals.open(instrumentation, "java.desktop", "java.awt", "javax.swing", "sun.awt", "sun.awt.X11");
            try (RandomAccessFile lock = new RandomAccessFile(new File(directory, "lock"), "rw")) {
                lock.getChannel().lock();
                serve(directory);
            }
        } catch (IOException | InterruptedException | RuntimeException | Error unusable) {
            // The pipes are closed by now, which is how the runner learns of it.
        }
    }

    private static void serve(File directory) throws IOException {
        try (OutputStream replies = new FileOutputStream(new File(directory, "replies"));
                InputStream input = new FileInputStream(new File(directory, "requests"))) {
            BufferedReader requests = new BufferedReader(new InputStreamReader(input, StandardCharsets.UTF_8));
            Driver driver = new Driver();
            send(replies, "{\"ready\":true}");
            for (String request = requests.readLine(); request != null; request = requests.readLine()) {
                send(replies, driver.answer(request.split("\t", 6)));
            }
        }
    }

    private static void send(OutputStream replies, String line) throws IOException {
        replies.write((line + "\n").getBytes(StandardCharsets.UTF_8));
    }
}
