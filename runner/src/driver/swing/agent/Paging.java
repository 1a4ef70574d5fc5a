package patchwalk.agent;

import java.awt.Component;
import java.awt.Container;
import java.awt.Window;
import java.util.ArrayList;
import java.util.List;
import javax.swing.JScrollBar;
import javax.swing.JScrollPane;

/** Scrolls a window's panes down by what they show, so that the rest comes onto the screen. */
final class Paging {
    private static final int LEAST_HIDDEN = 8;

    private Paging() {}

    static void offer(Node node, Window window) {
        if (window.isShowing() && System.getenv("PATCHWALK_NO_PIXELS") == null && !barsWithMore(window).isEmpty()) {
            node.on("page-down", () -> barsWithMore(window)
                    .forEach(bar -> bar.setValue(bar.getValue() + bar.getVisibleAmount() * 9 / 10)));
        }
    }

    private static List<JScrollBar> barsWithMore(Container container) {
        List<JScrollBar> bars = new ArrayList<>();
        for (Component child : container.getComponents()) {
            JScrollBar bar = child instanceof JScrollPane ? ((JScrollPane) child).getVerticalScrollBar() : null;
            if (bar != null && bar.isShowing()
                    && bar.getMaximum() - bar.getVisibleAmount() - bar.getValue() > LEAST_HIDDEN) {
                bars.add(bar);
            }
            if (child instanceof Container && child.isShowing() && !(child instanceof javax.swing.JFileChooser)) {
                bars.addAll(barsWithMore((Container) child));
            }
        }
        return bars;
    }
}
