package patchwalk.agent;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** The JVM's threads. */
final class Threads {
    private static final Thread NO_HOOK = new Thread("patchwalk-probe");
    private static final Class<?> CONTAINERS = Internals.type("jdk.internal.vm.ThreadContainers");
    private static final int MAX_VIRTUAL = 200;

    private Threads() {}

    static ThreadGroup rootGroup() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        while (group.getParent() != null) {
            group = group.getParent();
        }
        return group;
    }

    static List<Thread> all() {
        for (int room = 64; ; room *= 2) {
            Thread[] threads = new Thread[room];
            int count = rootGroup().enumerate(threads);
            if (count < room) {
                return Arrays.asList(threads).subList(0, count);
            }
        }
    }

    /** No thread group has them. Before Java 21 there are none. */
    static List<Thread> virtual() {
        List<Thread> found = new ArrayList<>();
        addVirtual(Internals.call(CONTAINERS, "root"), found);
        return found;
    }

    private static void addVirtual(Object container, List<Thread> found) {
        Object threads = Internals.call(container, "threads");
        if (threads instanceof Stream) {
            ((Stream<?>) threads).filter(thread -> thread.getClass().getName().equals("java.lang.VirtualThread"))
                    .limit(MAX_VIRTUAL).forEach(thread -> found.add((Thread) thread));
            Object inner = Internals.call(container, "children");
            if (inner instanceof Stream) {
                ((Stream<?>) inner).forEach(child -> addVirtual(child, found));
            }
        }
    }

    static boolean isEventThread(Thread thread) {
        return thread.getClass().getName().equals("java.awt.EventDispatchThread");
    }

    static Thread eventThread() {
        return all().stream().filter(Threads::isEventThread).findFirst().orElse(null);
    }

    static boolean isExiting() {
        try {
            Runtime.getRuntime().removeShutdownHook(NO_HOOK);
            return false;
        } catch (IllegalStateException exiting) {
            return true;
        } catch (SecurityException unknown) {
            return false;
        }
    }

    static void pause(double millis) {
        Thread.interrupted();
        LockSupport.parkNanos((long) (millis * 1e6));
    }

    static double nowMillis() {
        return System.nanoTime() / 1e6;
    }
}
