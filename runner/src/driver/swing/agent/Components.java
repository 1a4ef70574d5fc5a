package patchwalk.agent;

import java.awt.Component;
import java.awt.Container;
import java.awt.Window;
import java.util.function.Predicate;
import javax.swing.JPopupMenu;

/** Queries on the component tree. */
final class Components {
    private Components() {}

    /** The first visible descendant that passes the test. */
    static Component find(Component root, Predicate<Component> test) {
        for (Component child : children(root)) {
            Component found = !child.isVisible() ? null : test.test(child) ? child : find(child, test);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    static Component[] children(Component component) {
        return component instanceof Container ? ((Container) component).getComponents() : new Component[0];
    }

    /** The window that a component belongs to, which for a menu is that of its invoker. */
    static Window windowOf(Component component) {
        Component current = component;
        while (current != null && !(current instanceof Window && !Windows.isCarrier((Window) current))) {
            Component invoker = current instanceof JPopupMenu ? ((JPopupMenu) current).getInvoker() : null;
            current = invoker == null || invoker == current ? current.getParent() : invoker;
        }
        return (Window) current;
    }

    static boolean isReachable(Component component) {
        Window window = windowOf(component);
        return component.isShowing() && (window == null || window.isEnabled() && !Windows.isBlocked(window));
    }
}
