package patchwalk.agent;

import java.util.concurrent.Callable;

/** Runs code whose failure is not the application's fault, because only the agent asked for it. */
final class Guard {
    private Guard() {}

    static <T> T get(Callable<T> getter, T fallback) {
        try {
            return getter.call();
        } catch (Exception | Error failure) {
            return fallback;
        }
    }

    static void run(Runnable reading) {
        try {
            reading.run();
        } catch (Exception | Error failure) {
            // Whatever was read before the failure stands.
        }
    }
}
