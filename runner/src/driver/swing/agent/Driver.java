package patchwalk.agent;

import java.awt.EventQueue;
import java.util.Collections;
import java.util.List;

/** Carries out one request: acts, settles and reads. */
final class Driver {
    /** AWT ends its event thread a second after the last window is disposed of, and then the JVM may exit. */
    private static final long EXIT_MILLIS = 3000;
    private static final long EXIT_POLL_MILLIS = 10;

    private final Replies replies = new Replies();
    private final Settler settler = new Settler();
    private List<Node> windows = Collections.emptyList();
    private boolean attached;
    private boolean hasActed;
    private volatile long readingBegan;

    String answer(String[] request) {
        if (request[0].equals("photograph")) {
            return Guard.get(Screen::photograph, "");
        } else if (request[0].equals("areas")) {
            return Guard.get(() -> Screen.areas(windows), "");
        } else if (request[0].equals("locate")) {
            return Guard.get(() -> Screen.locate(find(request[1])), "");
        }
        long quiet = Long.parseLong(request[1]);
        long hang = Long.parseLong(request[2]);
        EventThread events = new EventThread(hang);
        Uncaught.watch();
        try {
            if (!attached) {
                events.call(Driver::attach);
                attached = true;
            }
            long began = System.nanoTime();
            if (request[0].equals("perform")) {
                String text = request.length > 5 ? request[5] : "";
                if (!perform(events, request[3], request[4], text)) {
                    return replies.refused();
                }
            }
            long acted = System.nanoTime();
            boolean isLook = request[0].equals("look");
            settleAndRead(events, isLook ? settler.quietOfASecondLook(quiet) : quiet, request[0].equals("start"));
            if (windows.isEmpty() && awaitWindowOrExit()) {
                settleAndRead(events, quiet, true);
            }
            awaitExit(hang);
            boolean isStep = request[0].equals("perform");
            return replies.snapshot(windows, isStep ? new long[] {began, acted, readingBegan} : new long[0]);
        } catch (EventThread.Hung hung) {
            awaitExit(hang);
            return replies.hung(hung.getMessage());
        }
    }

    private static boolean attach() {
        Windows.watch();
        Pins.parkPointer();
        Guard.run(StaleBounds::correctFromNowOn);
        return true;
    }

    private boolean perform(EventThread events, String path, String action, String text) throws EventThread.Hung {
        Node node = find(path);
        List<Runnable> steps = node == null ? null : events.call(() -> Performer.plan(node, action, text));
        if (steps == null) {
            return false;
        }
        events.call(SlowTimers::hold);
        for (Runnable step : steps) {
            EventQueue.invokeLater(step);
            events.drain();
            // On a drawing area each key may be a command, and commands typed at once would race each other.
            if (node.role.equals("canvas") && action.equals("type-text")) {
                settler.settle(events, 0, false, Collections::emptyList);
            }
        }
        events.call(SlowTimers::advance);
        hasActed = true;
        return true;
    }

    private Node find(String path) {
        Node node = null;
        for (String part : path.split("\\.")) {
            List<Node> siblings = node == null ? windows : node.children;
            int index = part.matches("\\d{1,9}") ? Integer.parseInt(part) : siblings.size();
            if (index >= siblings.size()) {
                return null;
            }
            node = siblings.get(index);
        }
        return node;
    }

    private void settleAndRead(EventThread events, long quiet, boolean starting) throws EventThread.Hung {
        windows = settler.settle(events, quiet, starting, () -> {
            if (hasActed && !starting) {
                Guard.run(SlowTimers::hold);
            }
            readingBegan = System.nanoTime();
            return WindowReader.readAll();
        });
    }

    /** Posts no events, because they would keep the JVM alive. */
    private static boolean awaitWindowOrExit() {
        for (long waited = 0; waited < EXIT_MILLIS && !Windows.anyShowing(); waited += EXIT_POLL_MILLIS) {
            Threads.pause(EXIT_POLL_MILLIS);
        }
        return Windows.anyShowing();
    }

    /** A JVM that is running its shutdown hooks answers by ending. */
    private static void awaitExit(long limit) {
        for (long waited = 0; waited < limit && Threads.isExiting(); waited += EXIT_POLL_MILLIS) {
            Threads.pause(EXIT_POLL_MILLIS);
        }
    }
}
