package patchwalk.agent;

import java.awt.Component;
import java.awt.Container;
import java.awt.Label;
import java.awt.Rectangle;
import java.util.regex.Pattern;
import javax.swing.Box;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPopupMenu;
import javax.swing.JViewport;

/** The properties that every component has. */
final class Looks {
    private static final Pattern SET_BY_SWING =
            Pattern.compile("(null|OptionPane|Spinner|ComboBox|Table|Tree|InternalFrame\\w*|ColorChooser)\\..*");

    private Looks() {}

    static void describe(Node node, Component component, Component base) {
        node.read("id", () -> id(component))
                .set("class", Classes.stableName(component))
                .set("enabled", component.isEnabled())
                .read("foreground", () -> Texts.of(component.getForeground()))
                .read("background", () -> Texts.of(component.getBackground()))
                .read("font", () -> Texts.of(component.getFont()))
                .set("index", component.getParent().getComponentZOrder(component));
        if (component instanceof JComponent) {
            node.read("tooltip", () -> Texts.plain(((JComponent) component).getToolTipText()));
        }
        // The bounds of a closed menu's items only tell whether it was ever open.
        if (component.isShowing() || !(base instanceof JPopupMenu)) {
            Rectangle bounds = component.getBounds();
            for (Component outer = component.getParent(); outer != null && outer != base; outer = outer.getParent()) {
                bounds.translate(outer.getX(), outer.getY());
            }
            setBounds(node, bounds);
        }
    }

    static void setBounds(Node node, Rectangle bounds) {
        node.set("x", bounds.x).set("y", bounds.y).set("width", bounds.width).set("height", bounds.height);
    }

    /** The name that the application gave. Asking an AWT component that has none would make one up. */
    static String id(Component component) {
        boolean named = component instanceof JComponent
                || Boolean.TRUE.equals(Internals.get(component, "nameExplicitlySet"));
        String name = named ? component.getName() : null;
        return name == null || SET_BY_SWING.matcher(name).matches() ? null : name;
    }

    /** A node for a component that is described by a label beside it. */
    static Node field(String role, Component field) {
        return new Node(role, field).read("label", () -> label(field));
    }

    static String label(Component field) {
        Object assigned = field instanceof JComponent ? ((JComponent) field).getClientProperty("labeledBy") : null;
        if (assigned instanceof JLabel) {
            return Texts.plain(((JLabel) assigned).getText());
        }
        Container parent = field.getParent();
        if (parent instanceof JViewport) {
            return label(parent.getParent());
        }
        for (int index = parent.getComponentZOrder(field) - 1; index >= 0; index--) {
            Component before = parent.getComponent(index);
            if (before instanceof Box.Filler || !before.isVisible()) {
                continue;
            }
            if (before instanceof JLabel && ((JLabel) before).getLabelFor() == null) {
                return Texts.plain(((JLabel) before).getText());
            }
            return before instanceof Label ? ((Label) before).getText() : null;
        }
        return null;
    }
}
