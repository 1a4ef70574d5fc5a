package patchwalk.agent;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Records the exceptions that nothing caught, then passes them on to whoever would have had them. */
final class Uncaught implements Thread.UncaughtExceptionHandler {
    private static final int MAX_PER_REPLY = 20;
    private static final String AGENT = "patchwalk.agent.";
    private static final List<Map<String, String>> RECORDED = new ArrayList<>();
    /** One exception may pass through several chained handlers. */
    private static final ThreadLocal<Throwable> IN_HAND = new ThreadLocal<>();

    private final Thread.UncaughtExceptionHandler next;

    private Uncaught(Thread.UncaughtExceptionHandler next) {
        this.next = next;
    }

    /** Wraps the handlers that the application has installed since the last call. */
    static void watch() {
        Thread.UncaughtExceptionHandler fallback = Thread.getDefaultUncaughtExceptionHandler();
        if (!(fallback instanceof Uncaught)) {
            Thread.setDefaultUncaughtExceptionHandler(new Uncaught(fallback));
        }
        for (Thread thread : Threads.all()) {
            Thread.UncaughtExceptionHandler handler = thread.getUncaughtExceptionHandler();
            boolean endsAtDefault = handler == null || handler.getClass() == ThreadGroup.class;
            // The event thread is always wrapped: one event may replace the default handler and then throw.
            boolean wanted = !endsAtDefault || Threads.isEventThread(thread);
            if (wanted && handler != null && !(handler instanceof Uncaught)) {
                thread.setUncaughtExceptionHandler(new Uncaught(handler));
            }
        }
    }

    static List<Map<String, String>> take() {
        synchronized (RECORDED) {
            List<Map<String, String>> taken = new ArrayList<>(RECORDED);
            RECORDED.clear();
            return taken;
        }
    }

    @Override
    public void uncaughtException(Thread thread, Throwable exception) {
        boolean stopped = exception.getClass().getName().equals("java.lang.ThreadDeath");
        Throwable outer = IN_HAND.get();
        if (outer != exception && !stopped) {
            Guard.run(() -> record(exception));
        }
        IN_HAND.set(exception);
        try {
            if (next != null) {
                next.uncaughtException(thread, exception);
            } else if (!stopped) {
                // What the JVM does when there is no handler.
                System.err.print("Exception in thread \"" + thread.getName() + "\" ");
                exception.printStackTrace();
            }
        } finally {
            IN_HAND.set(outer);
        }
    }

    private static void record(Throwable exception) {
        StackTraceElement[] frames = exception.getStackTrace();
        if (frames.length > 0 && frames[0].getClassName().startsWith(AGENT)) {
            return;
        }
        StringWriter stack = new StringWriter();
        exception.printStackTrace(new PrintWriter(stack));
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put("name", exception.getClass().getName());
        fields.put("message", Texts.bounded(Texts.orEmpty(exception.getMessage())));
        fields.put("stack", stack.toString().replaceAll("(?m)^\\s+at \\S*" + Pattern.quote(AGENT) + ".*\\R", ""));
        synchronized (RECORDED) {
            if (RECORDED.size() < MAX_PER_REPLY && !RECORDED.contains(fields)) {
                RECORDED.add(fields);
            }
        }
    }
}
