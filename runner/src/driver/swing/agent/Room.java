package patchwalk.agent;

import java.awt.Component;
import java.awt.Container;
import java.awt.FontMetrics;
import java.awt.Insets;
import java.awt.Point;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import javax.swing.AbstractButton;
import javax.swing.Icon;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JLayeredPane;
import javax.swing.JMenuItem;
import javax.swing.plaf.basic.BasicHTML;
import javax.swing.text.JTextComponent;
import javax.swing.text.View;

/** Whether a widget has the room that it needs. */
final class Room {
    /** Borders and the tails of letters may lose this much unnoticed. */
    private static final int SLACK = 3;
    private static final int SQUARE = 128;
    private static final int LONGEST_SIDE = 4096;
    private static final List<Point> NONE = Collections.emptyList();
    private static final Map<Container, Map<Component, Component>> UNDER = new IdentityHashMap<>();

    private Room() {}

    static void describe(Node node, Component component) {
        if (!component.isShowing() || component instanceof JMenuItem || !carriesText(component)) {
            return;
        }
        describeText(node, component, component.getWidth(), component.getHeight());
        Component under = UNDER.computeIfAbsent(component.getParent(), Room::overlapsIn).get(component);
        if (under != null) {
            String caption = Texts.orEmpty(under instanceof JTextComponent ? null : Texts.shownBy(under));
            node.set("overlaps", caption.isEmpty() ? "a field" : caption);
        }
    }

    /** Is due after each reading. */
    static void forget() {
        UNDER.clear();
    }

    /** For each child, the last earlier one that it lies over. Only those in the same squares of a grid are compared. */
    private static Map<Component, Component> overlapsIn(Container parent) {
        Map<Component, Component> under = new IdentityHashMap<>();
        Map<Point, List<Integer>> squares = new HashMap<>();
        Component[] children = parent instanceof JLayeredPane ? new Component[0] : parent.getComponents();
        for (int index = 0; index < children.length; index++) {
            Rectangle own = children[index].getBounds();
            int last = -1;
            for (Point square : children[index].isVisible() && carriesText(children[index]) ? squaresOf(own) : NONE) {
                List<Integer> earlier = squares.computeIfAbsent(square, key -> new ArrayList<>());
                for (int other : earlier) {
                    Rectangle shared = children[other].getBounds().intersection(own);
                    last = shared.width > 2 * SLACK && shared.height > 2 * SLACK ? Math.max(last, other) : last;
                }
                earlier.add(index);
            }
            if (last >= 0) {
                under.put(children[index], children[last]);
            }
        }
        return under;
    }

    private static List<Point> squaresOf(Rectangle box) {
        List<Point> squares = new ArrayList<>();
        if (box.width > 2 * SLACK && box.height > 2 * SLACK) {
            for (int x = box.x / SQUARE; x <= (box.x + Math.min(box.width, LONGEST_SIDE)) / SQUARE; x++) {
                for (int y = box.y / SQUARE; y <= (box.y + Math.min(box.height, LONGEST_SIDE)) / SQUARE; y++) {
                    squares.add(new Point(x, y));
                }
            }
        }
        return squares;
    }

    /** Notes whether a label's or a button's text is cut off, or broken into lines, at a size. */
    static void describeText(Node node, Component component, int width, int height) {
        String text = component instanceof JLabel ? ((JLabel) component).getText()
                : component instanceof AbstractButton ? ((AbstractButton) component).getText() : null;
        if (text == null || text.trim().isEmpty()) {
            return;
        }
        Insets insets = ((JComponent) component).getInsets();
        FontMetrics metrics = component.getFontMetrics(component.getFont());
        View html = (View) ((JComponent) component).getClientProperty(BasicHTML.propertyKey);
        float wide = html == null ? metrics.stringWidth(text.trim()) : html.getMinimumSpan(View.X_AXIS);
        float high = html == null ? metrics.getAscent() : html.getPreferredSpan(View.Y_AXIS);
        boolean tooWide = wide + besideText(component) > width - insets.left - insets.right + SLACK;
        node.set("clipped", tooWide || high > height + SLACK);
        int lines = Math.round(high / metrics.getHeight());
        if (lines > 1) {
            node.set("lines", lines);
        }
    }

    private static int besideText(Component component) {
        boolean label = component instanceof JLabel;
        Icon icon = label ? ((JLabel) component).getIcon() : ((AbstractButton) component).getIcon();
        int position = label
                ? ((JLabel) component).getHorizontalTextPosition()
                : ((AbstractButton) component).getHorizontalTextPosition();
        return icon == null || position == JLabel.CENTER ? 0 : icon.getIconWidth();
    }

    private static boolean carriesText(Component component) {
        return component instanceof JTextComponent || component instanceof JComboBox
                || (component instanceof JLabel || component instanceof AbstractButton)
                        && !Texts.orEmpty(Texts.shownBy(component)).isEmpty();
    }
}
