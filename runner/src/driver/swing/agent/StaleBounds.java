package patchwalk.agent;

import java.awt.Point;
import java.awt.Toolkit;
import java.awt.Window;

/**
 * Without a window manager AWT believes every report of a window's bounds, even one that a later move has overtaken.
 * A dialog that is packed and then centred would land in the screen's corner in some launches.
 */
final class StaleBounds {
    private static final int CONFIGURE_NOTIFY = 22;
    private static final String[] BOUNDS = {"x", "y", "width", "height"};
    private static final Class<?> X_TOOLKIT = Internals.type("sun.awt.X11.XToolkit");

    private StaleBounds() {}

    static void correctFromNowOn() {
        Class<?> listenerType = Internals.type("sun.awt.X11.XToolkit$XEventListener");
        if (listenerType == null) {
            return;
        }
        Object listener = java.lang.reflect.Proxy.newProxyInstance(StaleBounds.class.getClassLoader(),
                new Class<?>[] {listenerType},
                (proxy, method, arguments) -> Guard.get(() -> correct(arguments[0]), null));
        Internals.call(Toolkit.getDefaultToolkit(), "addXEventListener", listener);
    }

    /** A report handled in the middle of a move leaves the window object with the old position for good. */
    static void correctPositions() {
        for (Window window : Windows.all()) {
            Object actual = Internals.call(Internals.get(Internals.get(window, "peer"), "dimensions"), "getLocation");
            if (actual instanceof Point) {
                Internals.set(window, "x", ((Point) actual).x);
                Internals.set(window, "y", ((Point) actual).y);
            }
        }
    }

    /** Runs right after AWT has handled the event, and still under its lock. */
    private static Object correct(Object event) throws ReflectiveOperationException {
        if (!Internals.call(event, "get_type").equals(CONFIGURE_NOTIFY)) {
            return null;
        }
        Object report = Internals.call(event, "get_xconfigure");
        Object window = Internals.call(report, "get_window");
        Object peer = Internals.call(X_TOOLKIT, "windowToXWindow", window);
        if (!Internals.type("sun.awt.X11.XWindowPeer").isInstance(peer)) {
            return null;
        }
        Object actual = Internals.type("sun.awt.X11.XWindowAttributes").getConstructor().newInstance();
        try {
            Object found = Internals.call(Internals.type("sun.awt.X11.XlibWrapper"), "XGetWindowAttributes",
                    Internals.call(X_TOOLKIT, "getDisplay"), window, Internals.call(actual, "getPData"));
            if (!found.equals(0) && copyBounds(actual, report)) {
                Internals.call(peer, "handleConfigureNotifyEvent", event);
            }
        } finally {
            Internals.call(actual, "dispose");
        }
        return null;
    }

    private static boolean copyBounds(Object from, Object to) {
        boolean changed = false;
        for (String part : BOUNDS) {
            Object value = Internals.call(from, "get_" + part);
            changed |= !value.equals(Internals.call(to, "get_" + part));
            Internals.call(to, "set_" + part, value);
        }
        return changed;
    }
}
