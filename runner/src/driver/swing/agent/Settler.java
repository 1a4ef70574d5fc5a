package patchwalk.agent;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Waits until the application has finished reacting, and learns which of its activities never finish. */
final class Settler {
    /** A longer round means that the event thread or the machine was busy, which is not the activity's doing. */
    private static final double LONGEST_ROUND_MILLIS = 200;
    private static final double LONGEST_PAUSE_MILLIS = 10;
    private static final double LIMIT_MILLIS = 12_000;
    private static final double START_LIMIT_MILLIS = 45_000;
    private static final int ROUNDS_OF_AN_ENDLESS_QUEUE = 5;
    /** Real differences outlast any wait, and an update may have hundreds. */
    private static final int MAX_LONG_LOOKS = 5;
    /** A sleeping thread does not say for how long, and what polls less often than this would feel broken. */
    private static final long LONG_LOOK_MILLIS = 2100;

    private final Set<Activity> endless = new HashSet<>();
    private final Set<Activity> forgiven = new HashSet<>();
    private boolean isPolling;
    private int longLooks;

    /** A second look outlasts the period of whatever polls, or it would only show which side has polled first. */
    long quietOfASecondLook(long quietMillis) {
        boolean isLong = isPolling && quietMillis > 0 && longLooks++ < MAX_LONG_LOOKS;
        return isLong ? Math.max(quietMillis, LONG_LOOK_MILLIS) : quietMillis;
    }

    /** Reads in the same turn of the event thread in which the application was found idle. */
    List<Node> settle(EventThread events, long quietMillis, boolean starting, Supplier<List<Node>> reader)
            throws EventThread.Hung {
        Wait wait = new Wait(quietMillis, starting);
        while (true) {
            List<Node> windows = events.call(() -> Guard.get(wait::isOver, true) ? reader.get() : null);
            if (windows != null) {
                return windows;
            }
            Threads.pause(Math.min(LONGEST_PAUSE_MILLIS, wait.elapsed() / 10));
        }
    }

    /** A thread that ended one long job may take on a short one, so it is waited for again, but only once. */
    private void forgiveThoseThatEnded(Set<Activity> underWay) {
        endless.removeIf(activity -> !underWay.contains(activity)
                && (activity.kind == Activity.Kind.COMPUTING && forgiven.add(activity)
                        || activity.kind == Activity.Kind.CHILD_PROCESS));
    }

    private final class Wait {
        private final long quietMillis;
        private final boolean starting;
        private final double began = Threads.nowMillis();
        private final Map<Activity, Double> waited = new HashMap<>();
        private double lastRound = began;
        private double quietSince = Double.NaN;
        private int rounds;
        private boolean focusRestored;

        Wait(long quietMillis, boolean starting) {
            this.quietMillis = quietMillis;
            this.starting = starting;
        }

        double elapsed() {
            return Threads.nowMillis() - began;
        }

        boolean isOver() {
            rounds++;
            if (elapsed() > quietMillis + (starting ? START_LIMIT_MILLIS : LIMIT_MILLIS)) {
                return true;
            }
            Set<Activity> underWay = survey();
            charge(underWay);
            if (!endless.containsAll(underWay)
                    || underWay.contains(Activity.EVENTS) && rounds < ROUNDS_OF_AN_ENDLESS_QUEUE) {
                return false;
            }
            if (!focusRestored && Focus.restore()) {
                focusRestored = true;
                return false;
            }
            if (Double.isNaN(quietSince)) {
                quietSince = lastRound;
            }
            if (lastRound - quietSince < quietMillis) {
                return false;
            }
            forgiveThoseThatEnded(underWay);
            isPolling = underWay.stream().anyMatch(activity -> activity.kind == Activity.Kind.DELAYED);
            StaleBounds.correctPositions();
            Pins.stopCaretBlinking();
            return true;
        }

        /** Looks at the event queue last: while this runs, work can only move from threads and timers into it. */
        private Set<Activity> survey() {
            Set<Activity> found = new HashSet<>();
            if (!EventThread.isQueueEmpty() && !endless.contains(Activity.EVENTS)) {
                return Collections.singleton(Activity.EVENTS);
            }
            NativeThreads.findRunning(found);
            Timers.findSwingTimers(found);
            Workers.find(found);
            if (starting) {
                Startup.find(found);
            }
            if (endless.containsAll(found)) {
                // Work may have passed from a thread not yet looked at to one already looked at.
                NativeThreads.findRunning(found);
                Timers.findSwingTimers(found);
            }
            if (endless.containsAll(found) && !(EventThread.isDisplayQuiet() && EventThread.isQueueEmpty())) {
                found.add(Activity.EVENTS);
            }
            return found;
        }

        private void charge(Set<Activity> underWay) {
            double now = Threads.nowMillis();
            double round = Math.min(LONGEST_ROUND_MILLIS, now - lastRound);
            lastRound = now;
            for (Activity activity : underWay) {
                if (endless.contains(activity)) {
                    continue;
                }
                // An endless animation computes now and then, and must not restart the quiet time.
                if (activity.kind != Activity.Kind.COMPUTING) {
                    quietSince = Double.NaN;
                }
                if (waited.merge(activity, round, Double::sum) > activity.kind.patienceMillis) {
                    endless.add(activity);
                }
            }
        }
    }
}
