package patchwalk.agent;

import java.awt.EventQueue;
import java.awt.Toolkit;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;

/** Runs the agent's code on the event thread, which is hung if it does not answer in time. */
final class EventThread {
    /** Its message is the event thread's stack. */
    static final class Hung extends Exception {
        private static final long serialVersionUID = 1;

        Hung(String stack) {
            super(stack);
        }
    }

    /** An event thread that took up the agent's task is answering, however slow the application's renderers are. */
    private static final long SLOW_READING_MILLIS = 30_000;
    private static final int MAX_DRAIN_ROUNDS = 20;
    private static final int QUEUED_AFTER_READING = 1;
    private static final Class<?> SUN_TOOLKIT = Internals.type("sun.awt.SunToolkit");
    private static final Class<?> X_TOOLKIT = Internals.type("sun.awt.X11.XToolkit");
    private static final Class<?> XLIB = Internals.type("sun.awt.X11.XlibWrapper");

    private final long hangMillis;

    EventThread(long hangMillis) {
        this.hangMillis = hangMillis;
    }

    /** Returns null if the task throws. */
    <T> T call(Callable<T> task) throws Hung {
        AtomicBoolean begun = new AtomicBoolean();
        FutureTask<T> future = new FutureTask<>(() -> {
            begun.set(true);
            return task.call();
        });
        EventQueue.invokeLater(future);
        for (boolean extended = false; ; ) {
            try {
                return future.get(extended ? SLOW_READING_MILLIS : hangMillis, TimeUnit.MILLISECONDS);
            } catch (ExecutionException failure) {
                return null;
            } catch (TimeoutException timeout) {
                if (extended || !begun.get()) {
                    future.cancel(false);
                    throw new Hung(stack());
                }
                extended = true;
            } catch (InterruptedException byApplication) {
                // The interruption was not meant for the agent.
            }
        }
    }

    /** Lets the events that one input caused be handled before the next input. */
    void drain() throws Hung {
        for (int round = 0; round < MAX_DRAIN_ROUNDS; round++) {
            if (Boolean.TRUE.equals(call(() -> isQueueEmpty() && isDisplayQuiet() && isQueueEmpty()))) {
                return;
            }
            Threads.pause(0.05 * round * round);
        }
    }

    static boolean isQueueEmpty() {
        Internals.call(SUN_TOOLKIT, "flushPendingEvents");
        return Toolkit.getDefaultToolkit().getSystemEventQueue().peekEvent() == null;
    }

    /** Makes a round trip to the X server. The toolkit thread holds the AWT lock while it handles an X event. */
    static boolean isDisplayQuiet() {
        Toolkit toolkit = Toolkit.getDefaultToolkit();
        toolkit.sync();
        if (X_TOOLKIT == null || !X_TOOLKIT.isInstance(toolkit)) {
            return true;
        }
        Internals.call(SUN_TOOLKIT, "awtLock");
        try {
            Object display = Internals.call(X_TOOLKIT, "getDisplay");
            Object queued = Internals.call(XLIB, "XEventsQueued", display, QUEUED_AFTER_READING);
            if (queued == null || queued.equals(0)) {
                return true;
            }
            // The round trip took the events off the socket that the toolkit thread is polling.
            Internals.call(X_TOOLKIT, "wakeup_poll");
            return false;
        } finally {
            Internals.call(SUN_TOOLKIT, "awtUnlock");
        }
    }

    private static String stack() {
        Thread thread = Threads.eventThread();
        StringJoiner stack = new StringJoiner("\n");
        for (StackTraceElement frame : thread == null ? new StackTraceElement[0] : thread.getStackTrace()) {
            if (!frame.getClassName().startsWith("patchwalk.agent.")) {
                stack.add("\tat " + frame);
            }
        }
        return stack.toString();
    }
}
