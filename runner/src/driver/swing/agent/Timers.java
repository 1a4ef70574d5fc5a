package patchwalk.agent;

import java.awt.event.ActionListener;
import java.util.Collection;
import java.util.Collections;
import java.util.Set;
import java.util.TimerTask;
import java.util.concurrent.Delayed;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javax.swing.Timer;

/** Finds the application's timers that are about to fire. */
final class Timers {
    private static final long SOON_MILLIS = 1100;

    private Timers() {}

    /** Swing's own queue, with an entry for each timer that runs. */
    @SuppressWarnings("unchecked")
    static Collection<Delayed> swingQueue() {
        Object queue = Internals.get(Internals.call(Internals.type("javax.swing.TimerQueue"), "sharedInstance"), "queue");
        return queue instanceof Collection ? (Collection<Delayed>) queue : Collections.emptyList();
    }

    static Timer timerOf(Delayed entry) {
        return (Timer) Internals.get(entry, "timer");
    }

    static void findSwingTimers(Set<Activity> found) {
        for (Delayed entry : swingQueue().toArray(new Delayed[0])) {
            Timer timer = timerOf(entry);
            long left = entry.getDelay(TimeUnit.MILLISECONDS);
            if (timer == null || left > SOON_MILLIS
                    || left > 0 && (timer.isRepeats() ? timer.getDelay() : timer.getInitialDelay()) > SOON_MILLIS) {
                continue;
            }
            for (ActionListener listener : timer.getActionListeners()) {
                String name = listener.getClass().getName();
                if (name.startsWith("javax.swing.SwingWorker")) {
                    // Delivers results. It must not be taken for endless because one worker keeps publishing.
                    found.add(Activity.computing(name));
                } else if (Classes.isOwn(name)) {
                    found.add(Activity.delayed(name + (timer.isRepeats() ? " every " + timer.getDelay() : "")));
                }
            }
        }
    }

    /** Looks into the {@code java.util.Timer} or the scheduled executor that a waiting thread serves. */
    static void findScheduledOn(Thread thread, Set<Activity> found) {
        if (thread.getClass().getName().equals("java.util.TimerThread")) {
            Object tasks = Internals.get(Internals.get(thread, "queue"), "queue");
            for (Object task : tasks == null ? new Object[0] : (Object[]) tasks) {
                if (task != null && Classes.isOwn(task.getClass()) && isSoon((TimerTask) task)) {
                    found.add(Activity.delayed(task.getClass().getName()));
                }
            }
            return;
        }
        Object holder = Internals.get(thread, "holder");
        Object worker = holder == null ? Internals.get(thread, "target") : Internals.get(holder, "task");
        Object executor = Internals.get(worker, "this$0");
        if (executor instanceof ScheduledThreadPoolExecutor) {
            for (Object task : ((ScheduledThreadPoolExecutor) executor).getQueue().toArray()) {
                if (isSoon((RunnableScheduledFuture<?>) task)) {
                    Object callable = Internals.get(task, "callable");
                    Object adapted = Internals.get(callable, "task");
                    found.add(Activity.delayed((adapted == null ? callable : adapted).getClass().getName()));
                }
            }
        }
    }

    private static boolean isSoon(TimerTask task) {
        Object cancelled = Internals.get(TimerTask.class, "CANCELLED");
        long due = (Long) Internals.get(task, "nextExecutionTime") - System.currentTimeMillis();
        return !cancelled.equals(Internals.get(task, "state")) && due <= SOON_MILLIS
                && Math.abs((Long) Internals.get(task, "period")) <= SOON_MILLIS;
    }

    private static boolean isSoon(RunnableScheduledFuture<?> task) {
        Object periodNanos = Internals.get(task, "period");
        return !task.isDone() && task.getDelay(TimeUnit.MILLISECONDS) <= SOON_MILLIS && periodNanos != null
                && TimeUnit.NANOSECONDS.toMillis(Math.abs((Long) periodNanos)) <= SOON_MILLIS;
    }
}
