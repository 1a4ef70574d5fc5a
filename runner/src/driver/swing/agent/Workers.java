package patchwalk.agent;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the application's threads that are in the middle of a job, and the child processes being waited for. */
final class Workers {
    private static final Pattern BLOCKING_CALL = Pattern.compile("(?i).*(accept|read|poll|wait|select|receive|park).*");
    private static final Set<String> WAITS_FOR_WORK = new HashSet<>(Arrays.asList(
            "getTask", "mainLoop", "awaitWork", "poll", "take", "remove"));

    private Workers() {}

    static void find(Set<Activity> found) {
        ThreadGroup system = Threads.rootGroup();
        List<Thread> threads = Threads.virtual();
        threads.addAll(Threads.all());
        for (Thread thread : threads) {
            Thread.State state = thread.getState();
            boolean reaper = thread.getName().startsWith("process reaper");
            if (reaper && state == Thread.State.RUNNABLE) {
                found.add(new Activity(Activity.Kind.CHILD_PROCESS, identity(thread)));
            }
            ThreadGroup group = thread.getThreadGroup();
            if (reaper || group == null || group == system || thread == Thread.currentThread()
                    || group.getName().equals("InnocuousThreadGroup") || thread.getName().equals("DestroyJavaVM")
                    || thread.getName().startsWith("AWT-")) {
                continue;
            }
            if (state == Thread.State.RUNNABLE && isComputing(thread.getStackTrace())) {
                found.add(Activity.computing(identity(thread)));
            } else if (state == Thread.State.TIMED_WAITING) {
                Guard.run(() -> Timers.findScheduledOn(thread, found));
                String place = placeOfSleep(thread.getStackTrace());
                if (place != null) {
                    found.add(Activity.delayed(place));
                }
            }
        }
    }

    private static String identity(Thread thread) {
        return "thread " + thread.getId();
    }

    /** A thread in native code may be blocked on input for good; {@link NativeThreads} knows if it is not. */
    private static boolean isComputing(StackTraceElement[] stack) {
        if (stack.length == 0) {
            return false;
        }
        String method = stack[0].getMethodName();
        return stack[0].isNativeMethod() ? method.equals("forkAndExec") : !BLOCKING_CALL.matcher(method).matches();
    }

    /** The application's frames under a sleep, or null if the thread only waits for its next job. */
    private static String placeOfSleep(StackTraceElement[] stack) {
        StringBuilder place = new StringBuilder();
        for (StackTraceElement frame : stack) {
            if (Classes.isOwn(frame.getClassName())) {
                place.append(frame).append(' ');
            } else if (place.length() == 0 && WAITS_FOR_WORK.contains(frame.getMethodName())) {
                return null;
            }
        }
        return place.length() == 0 ? null : place.toString();
    }
}
