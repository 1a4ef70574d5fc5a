package patchwalk.agent;

import java.awt.AWTEvent;
import java.awt.Dialog;
import java.awt.Frame;
import java.awt.Toolkit;
import java.awt.Window;
import java.awt.event.ComponentEvent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import javax.swing.JRootPane;
import javax.swing.RootPaneContainer;

/** The application's windows, and the order in which they were shown or used. */
final class Windows {
    private static final Map<Window, Long> LAST_USE = new WeakHashMap<>();
    private static final Map<Window, String> TITLE_WHEN_SHOWN = new WeakHashMap<>();
    private static long uses;

    private Windows() {}

    static void watch() {
        all().stream().filter(Window::isShowing).forEach(Windows::use);
        Toolkit.getDefaultToolkit().addAWTEventListener(event -> {
            if (event.getID() == ComponentEvent.COMPONENT_SHOWN && event.getSource() instanceof Window) {
                use((Window) event.getSource());
                TITLE_WHEN_SHOWN.remove(event.getSource());
            }
        }, AWTEvent.COMPONENT_EVENT_MASK);
    }

    static boolean anyShowing() {
        return Arrays.stream(Window.getWindows()).anyMatch(Window::isShowing);
    }

    /** Oldest first. A window that was never realised is left out, as it lasts only until it is collected. */
    static List<Window> all() {
        List<Window> windows = new ArrayList<>(Arrays.asList(Window.getWindows()));
        windows.removeIf(window -> !window.isDisplayable() || isCarrier(window) || isPlatformHelper(window));
        return windows;
    }

    /** Holds a menu or a tooltip that does not fit inside its window. */
    static boolean isCarrier(Window window) {
        return window.getClass().getName().equals("javax.swing.Popup$HeavyWeightWindow");
    }

    private static boolean isPlatformHelper(Window window) {
        String name = window.getClass().getName();
        return name.endsWith("SwingUtilities$SharedOwnerFrame") || name.startsWith("sun.awt.");
    }

    static void use(Window window) {
        LAST_USE.put(window, ++uses);
    }

    /** The window that a window manager would have on top. */
    static Window front() {
        return lastUsed(window -> true);
    }

    static Window active() {
        Window modal = lastUsed(Windows::isModal);
        return modal == null ? front() : modal;
    }

    private static Window lastUsed(Predicate<Window> test) {
        return all().stream()
                .filter(window -> window.isShowing() && !isBlocked(window) && test.test(window))
                .max(Comparator.comparing(Window::isFocusableWindow)
                        .thenComparing(window -> LAST_USE.getOrDefault(window, 0L)))
                .orElse(null);
    }

    static boolean isModal(Window window) {
        return window instanceof Dialog && ((Dialog) window).isModal();
    }

    static boolean isBlocked(Window window) {
        return Internals.get(window, "modalBlocker") != null;
    }

    static boolean isDecorated(Window window) {
        boolean byLookAndFeel = window instanceof RootPaneContainer
                && ((RootPaneContainer) window).getRootPane().getWindowDecorationStyle() != JRootPane.NONE;
        return byLookAndFeel || window instanceof Frame && !((Frame) window).isUndecorated()
                || window instanceof Dialog && !((Dialog) window).isUndecorated();
    }

    static String title(Window window) {
        return Texts.orEmpty(window instanceof Frame ? ((Frame) window).getTitle()
                : window instanceof Dialog ? ((Dialog) window).getTitle() : null);
    }

    /** The title at the first reading after the window was shown; an earlier one would depend on timing. */
    static String titleWhenShown(Window window) {
        return window.isVisible()
                ? TITLE_WHEN_SHOWN.computeIfAbsent(window, Windows::title)
                : TITLE_WHEN_SHOWN.get(window);
    }
}
