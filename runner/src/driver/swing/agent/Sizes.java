package patchwalk.agent;

import java.awt.Dialog;
import java.awt.Dimension;
import java.awt.Frame;
import java.awt.Window;
import java.util.Map;
import java.util.WeakHashMap;

/** Resizes windows, as a window manager would. */
final class Sizes {
    private static final Map<Window, Dimension> BEFORE_SHRINKING = new WeakHashMap<>();

    private Sizes() {}

    static void describe(Node node, Window window) {
        boolean resizable = window instanceof Frame ? ((Frame) window).isResizable()
                : !(window instanceof Dialog) || ((Dialog) window).isResizable();
        node.set("resizable", resizable);
        if (BEFORE_SHRINKING.containsKey(window)) {
            node.on("restore", () -> window.setSize(BEFORE_SHRINKING.remove(window)));
        } else if (resizable && window instanceof Frame && window.isVisible() && Windows.isDecorated(window)) {
            node.on("shrink", () -> {
                BEFORE_SHRINKING.put(window, window.getSize());
                window.setSize(window.getWidth() * 3 / 4, window.getHeight() * 3 / 4);
            });
        }
    }
}
