package patchwalk.agent;

import java.awt.Component;
import java.awt.event.ActionListener;
import java.awt.event.KeyEvent;
import java.awt.event.MouseListener;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import javax.swing.JComponent;
import javax.swing.KeyStroke;
import javax.swing.LookAndFeel;
import javax.swing.plaf.ComponentUI;

/** Finds out which input the application itself listens to. */
final class Listeners {
    private static final Map<Class<?>, Boolean> OWN = new HashMap<>();

    private Listeners() {}

    static boolean takesMouse(Component component) {
        for (MouseListener listener : component.getMouseListeners()) {
            if (isOwn(listener) && Classes.declares(listener, "mousePressed", "mouseReleased", "mouseClicked")) {
                return true;
            }
        }
        return Classes.declares(component, "processMouseEvent", "mouseDown", "mouseUp");
    }

    static boolean takesDrags(Component component) {
        return Arrays.stream(component.getMouseMotionListeners())
                .anyMatch(listener -> isOwn(listener) && Classes.declares(listener, "mouseDragged"));
    }

    static boolean takesKeys(Component component) {
        return anyOwn(component.getKeyListeners()) || Classes.declares(component, "processKeyEvent", "keyDown");
    }

    static boolean takesEnter(JComponent component) {
        KeyStroke enter = KeyStroke.getKeyStroke(KeyEvent.VK_ENTER, 0);
        ActionListener action = component.getActionForKeyStroke(enter);
        return takesKeys(component) || action != null && isOwn(action);
    }

    static boolean hasPopupMenu(Component component) {
        return component instanceof JComponent && ((JComponent) component).getComponentPopupMenu() != null;
    }

    static boolean anyOwn(Object[] listeners) {
        return Arrays.stream(listeners).anyMatch(Listeners::isOwn);
    }

    private static boolean isOwn(Object listener) {
        return OWN.computeIfAbsent(listener.getClass(), type -> Classes.isOwn(type) && !isLookAndFeel(type));
    }

    private static boolean isLookAndFeel(Class<?> type) {
        for (Class<?> outer = type; outer != null; outer = Guard.get(outer::getEnclosingClass, null)) {
            if (ComponentUI.class.isAssignableFrom(outer) || LookAndFeel.class.isAssignableFrom(outer)) {
                return true;
            }
        }
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            if (level.getName().startsWith("javax.swing.plaf.") || level.getName().endsWith(".DefaultCaret")) {
                return true;
            }
        }
        return false;
    }
}
