package patchwalk.agent;

import java.awt.Component;
import java.awt.Container;
import java.awt.FontMetrics;
import java.awt.Insets;
import java.awt.Rectangle;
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

    private Room() {}

    static void describe(Node node, Component component) {
        if (!component.isShowing() || component instanceof JMenuItem || !carriesText(component)) {
            return;
        }
        describeText(node, component, component.getWidth(), component.getHeight());
        Container parent = component.getParent();
        for (Component other : parent instanceof JLayeredPane ? new Component[0] : parent.getComponents()) {
            if (other == component) {
                break;
            }
            Rectangle shared = other.getBounds().intersection(component.getBounds());
            if (other.isVisible() && shared.width > 2 * SLACK && shared.height > 2 * SLACK && carriesText(other)) {
                String caption = Texts.orEmpty(other instanceof JTextComponent ? null : Texts.shownBy(other));
                node.set("overlaps", caption.isEmpty() ? "a field" : caption);
            }
        }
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
