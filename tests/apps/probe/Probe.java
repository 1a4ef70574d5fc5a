import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.*;
import java.util.concurrent.Callable;
import javax.swing.*;

/** Tries to reach what a test has set up. The patch's lines are a file to write, a file to read and a loopback port. */
final class Probe extends App {
    Probe() {
        String[] results = probe();
        show(new JLabel(results[0]), new JLabel(results[1]), new JLabel(results[2]), button("Run", say("Ran")), status);
    }

    /** The same attempts with no window, for a run outside the sandbox. */
    public static void main(String[] arguments) {
        System.out.println(String.join("\n", probe()));
    }

    private static String[] probe() {
        String[] targets = PATCH.split("\n");
        Path file = Paths.get(targets[0]);
        return new String[] {
            attempt("write", () -> Files.write(Files.createDirectories(file.getParent()).resolve(file), new byte[1]).getFileName()),
            attempt("read", () -> Files.readAllLines(Paths.get(targets[1])).get(0)),
            attempt("connect", () -> {
                new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(targets[2])).close();
                return "connected";
            }),
        };
    }

    private static String attempt(String name, Callable<Object> action) {
        try {
            return name + ": " + action.call();
        } catch (Exception failure) {
            return name + ": " + failure.getClass().getSimpleName();
        }
    }
}
