package patchwalk.agent;

import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import javax.swing.Timer;

/**
 * Lets the application's slow Swing timers run by steps and not by the clock. Otherwise a message would fade, or a
 * draft be saved, in one step on one side and in the next on the other. It is used on the event thread alone.
 */
final class SlowTimers {
    private static final long STEP_MILLIS = 1000;
    /** A quicker timer may poll, and a second look waits for that. */
    private static final long SHORTEST_MILLIS = 2500;
    private static final long NEVER_MILLIS = TimeUnit.DAYS.toMillis(1);

    /** For each entry of Swing's queue that is held back: the time that it has left. */
    private static Map<Delayed, Long> held = new IdentityHashMap<>();

    private SlowTimers() {}

    /** Holds back those that have been set since. A splash screen needs its timer, so none is held before a step. */
    static boolean hold() {
        Map<Delayed, Long> pending = new IdentityHashMap<>();
        for (Delayed entry : Timers.swingQueue().toArray(new Delayed[0])) {
            Timer timer = Timers.timerOf(entry);
            if (entry.getDelay(TimeUnit.MILLISECONDS) > NEVER_MILLIS / 2 && held.containsKey(entry)) {
                pending.put(entry, held.get(entry));
            } else if (timer != null && isSlow(timer) && entry.getDelay(TimeUnit.MILLISECONDS) > 0) {
                pending.put(entry, period(timer));
                reschedule(entry, NEVER_MILLIS);
            }
        }
        held = pending;
        return true;
    }

    /** Lets the time of one step pass. */
    static boolean advance() {
        held.replaceAll((entry, left) -> left - STEP_MILLIS);
        held.forEach((entry, left) -> {
            if (left <= 0) {
                reschedule(entry, 0);
            }
        });
        held.values().removeIf(left -> left <= 0);
        return true;
    }

    private static long period(Timer timer) {
        return timer.isRepeats() ? timer.getDelay() : timer.getInitialDelay();
    }

    private static boolean isSlow(Timer timer) {
        long period = period(timer);
        return Math.min(period, timer.getInitialDelay()) >= SHORTEST_MILLIS && period < NEVER_MILLIS / 2
                && Arrays.stream(timer.getActionListeners()).anyMatch(listener -> Classes.isOwn(listener.getClass()));
    }

    private static void reschedule(Delayed entry, long millis) {
        Collection<Delayed> queue = Timers.swingQueue();
        if (queue.remove(entry)) {
            long shift = TimeUnit.MILLISECONDS.toNanos(millis) - entry.getDelay(TimeUnit.NANOSECONDS);
            Internals.set(entry, "time", (Long) Internals.get(entry, "time") + shift);
            queue.add(entry);
        }
    }
}
