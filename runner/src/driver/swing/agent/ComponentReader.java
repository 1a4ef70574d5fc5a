package patchwalk.agent;

import java.awt.Component;
import java.util.List;
import javax.swing.Box;
import javax.swing.CellRendererPane;
import javax.swing.JColorChooser;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JFileChooser;
import javax.swing.JList;
import javax.swing.JMenuItem;
import javax.swing.JPopupMenu;
import javax.swing.JScrollBar;
import javax.swing.JSeparator;
import javax.swing.JTable;
import javax.swing.JToolTip;
import javax.swing.JTree;
import javax.swing.plaf.basic.BasicSplitPaneDivider;
import javax.swing.table.JTableHeader;

/** Walks the component tree, and prunes what only arranges other components. */
final class ComponentReader {
    private ComponentReader() {}

    static void readChildren(Component parent, Component base, List<Node> into) {
        for (Component child : Components.children(parent)) {
            read(child, base, into);
        }
    }

    /** Adds the component's node, or those of its children if it is pruned. Positions are relative to {@code base}. */
    static void read(Component component, Component base, List<Node> into) {
        Guard.run(() -> {
            if (!component.isVisible() || isFurniture(component)) {
                return;
            }
            AwtMenus.noticePopupOf(component);
            Node node = widget(component);
            if (node == null) {
                readChildren(component, base, into);
                return;
            }
            Looks.describe(node, component, base);
            Guard.run(() -> Room.describe(node, component));
            Guard.run(() -> Styles.describe(node, component));
            Gestures.offer(node, component);
            if (Listeners.hasPopupMenu(component) && !node.actions.containsKey("right-click")) {
                Input.offerExtraClicks(node, component, () -> Input.whole(component), false);
            }
            boolean content = node.role.equals("label") || node.role.equals("image");
            into.add(content ? node : node.withOrigin(component));
        });
    }

    private static boolean isFurniture(Component component) {
        return component instanceof JScrollBar || component instanceof JSeparator || component instanceof JToolTip
                || component instanceof JPopupMenu || component instanceof JTableHeader
                || component instanceof CellRendererPane || component instanceof Box.Filler
                || component instanceof BasicSplitPaneDivider;
    }

    private static Node widget(Component component) {
        if (component instanceof JMenuItem) {
            return Menus.read((JMenuItem) component);
        } else if (component instanceof JComboBox) {
            return Lists.read((JComboBox<?>) component);
        } else if (component instanceof JList) {
            return Lists.read((JList<?>) component);
        } else if (component instanceof JTree) {
            return Trees.read((JTree) component);
        } else if (component instanceof JTable) {
            return Tables.read((JTable) component);
        } else if (component instanceof JFileChooser) {
            return Choosers.read((JFileChooser) component);
        } else if (component instanceof JColorChooser) {
            return Choosers.read((JColorChooser) component);
        }
        Node control = component instanceof JComponent ? Controls.read(component) : AwtControls.read(component);
        return control != null ? control : Containers.read(component);
    }
}
