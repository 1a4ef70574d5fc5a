package patchwalk.agent;

import java.awt.Component;
import java.awt.EventQueue;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import javax.swing.JComponent;

/** Mouse and key events, dispatched to a component as the toolkit would. */
final class Input {
    private Input() {}

    /** Offers the clicks that only the application's own listeners or a context menu would answer. */
    static void offerExtraClicks(Node node, Component target, Supplier<Rectangle> area, boolean doubleClick) {
        boolean listens = Listeners.takesMouse(target);
        if (listens && doubleClick) {
            node.onSteps("double-click", text -> Arrays.asList(
                    () -> click(target, area.get()), () -> click(target, area.get(), MouseEvent.BUTTON1, 2)));
        }
        if (listens || Listeners.hasPopupMenu(target)) {
            node.on("right-click", () -> click(target, area.get(), MouseEvent.BUTTON3, 1));
        }
    }

    static Rectangle whole(Component component) {
        return new Rectangle(component.getSize());
    }

    static void scrollTo(Component component) {
        if (component instanceof JComponent && ((JComponent) component).getVisibleRect().isEmpty()) {
            ((JComponent) component).scrollRectToVisible(whole(component));
        }
    }

    static void click(Component target) {
        click(target, whole(target));
    }

    static void click(Component target, Rectangle area) {
        click(target, area, MouseEvent.BUTTON1, 1);
    }

    /** Each event takes its own turn, so that a listener that throws or opens a modal dialog holds up no other. */
    private static void click(Component target, Rectangle area, int button, int count) {
        if (area == null) {
            return;
        }
        Point point = reveal(target, area);
        boolean right = button == MouseEvent.BUTTON3;
        for (int id : new int[] {MouseEvent.MOUSE_PRESSED, MouseEvent.MOUSE_RELEASED, MouseEvent.MOUSE_CLICKED}) {
            boolean press = id == MouseEvent.MOUSE_PRESSED;
            EventQueue.invokeLater(() -> {
                // A release over a context menu that has just opened would choose an item.
                if (Components.isReachable(target) && (press || !right || !Menus.anyOpen())) {
                    int modifiers = press ? InputEvent.getMaskForButton(button) : 0;
                    target.dispatchEvent(new MouseEvent(target, id, System.currentTimeMillis(), modifiers,
                            point.x, point.y, count, press && right, button));
                }
            });
        }
    }

    private static Point reveal(Component target, Rectangle area) {
        Rectangle seen = area;
        if (target instanceof JComponent) {
            JComponent component = (JComponent) target;
            if (!component.getVisibleRect().intersects(area)) {
                component.scrollRectToVisible(area);
            }
            if (component.getVisibleRect().intersects(area)) {
                seen = component.getVisibleRect().intersection(area);
            }
        }
        return new Point(seen.x + seen.width / 2, seen.y + seen.height / 2);
    }

    /** The steps that type the text after {@code first}, into a target that may exist only by then. */
    static List<Runnable> typing(Runnable first, Supplier<Component> target, String text) {
        List<Runnable> steps = new ArrayList<>();
        steps.add(first);
        for (char character : text.toCharArray()) {
            steps.add(() -> key(target.get(), character));
        }
        return steps;
    }

    static void key(Component target, char character) {
        key(target, KeyEvent.getExtendedKeyCodeForChar(character), character);
    }

    static void key(Component target, int code, char character) {
        for (int id : new int[] {KeyEvent.KEY_PRESSED, KeyEvent.KEY_TYPED, KeyEvent.KEY_RELEASED}) {
            boolean happens = id != KeyEvent.KEY_TYPED || character != KeyEvent.CHAR_UNDEFINED;
            EventQueue.invokeLater(() -> {
                if (happens && target != null && Components.isReachable(target)) {
                    target.dispatchEvent(new KeyEvent(target, id, System.currentTimeMillis(), 0,
                            id == KeyEvent.KEY_TYPED ? KeyEvent.VK_UNDEFINED : code, character));
                }
            });
        }
    }
}
