package patchwalk.agent;

import java.awt.Component;
import java.awt.EventQueue;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Window;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.awt.event.MouseWheelEvent;
import javax.swing.JScrollBar;
import javax.swing.JScrollPane;
import javax.swing.JViewport;
import javax.swing.KeyStroke;

/** Dragging, scrolling and shortcuts. */
final class Gestures {
    /** Far enough to pass the next row or two. */
    private static final Point DRAG = new Point(40, 36);
    private static final int MOVES = 4;
    /** A drag begins this far into a collection, on its first member. */
    private static final int INSET = 8;

    private Gestures() {}

    /** Offers those that the application's own listeners would answer. */
    static void offer(Node node, Component component) {
        if (Listeners.takesDrags(component) && !node.role.startsWith("text-")) {
            node.on("drag", () -> drag(component, node.properties.containsKey("count")));
        }
        Component pane = component.getParent() instanceof JViewport ? component.getParent().getParent() : null;
        JScrollBar bar = pane instanceof JScrollPane ? ((JScrollPane) pane).getVerticalScrollBar() : null;
        if (Listeners.anyOwn(component.getMouseWheelListeners())) {
            node.on("scroll", () -> component.dispatchEvent(new MouseWheelEvent(component, MouseEvent.MOUSE_WHEEL,
                    System.currentTimeMillis(), 0, component.getWidth() / 2, component.getHeight() / 2, 0, false,
                    MouseWheelEvent.WHEEL_UNIT_SCROLL, 3, 1)));
        } else if (bar != null && bar.isShowing() && (Listeners.anyOwn(bar.getAdjustmentListeners())
                || Listeners.anyOwn(((JViewport) component.getParent()).getChangeListeners()))) {
            node.on("scroll", () -> bar.setValue(bar.getMaximum()));
        }
    }

    private static void drag(Component target, boolean collection) {
        Rectangle whole = Input.whole(target);
        Point start = new Point(whole.width / 2, collection ? INSET : whole.height / 2);
        mouse(target, MouseEvent.MOUSE_PRESSED, start, 0);
        for (int move = 1; move <= MOVES; move++) {
            mouse(target, MouseEvent.MOUSE_DRAGGED, start, move);
        }
        mouse(target, MouseEvent.MOUSE_RELEASED, start, MOVES);
    }

    private static void mouse(Component target, int id, Point start, int moves) {
        int modifiers = id == MouseEvent.MOUSE_RELEASED ? 0 : InputEvent.BUTTON1_DOWN_MASK;
        int button = id == MouseEvent.MOUSE_DRAGGED ? MouseEvent.NOBUTTON : MouseEvent.BUTTON1;
        EventQueue.invokeLater(() -> {
            if (Components.isReachable(target)) {
                target.dispatchEvent(new MouseEvent(target, id, System.currentTimeMillis(), modifiers,
                        start.x + DRAG.x * moves / MOVES, start.y + DRAG.y * moves / MOVES, 1, false, button));
            }
        });
    }

    /** The keys go to whatever has the focus, which may keep them from the menu as it would for a person. */
    static void press(Window window, KeyStroke stroke) {
        Component owner = window.getMostRecentFocusOwner();
        Component target = owner != null && owner.isShowing() && owner.isEnabled() ? owner : window;
        boolean typed = stroke.getKeyEventType() == KeyEvent.KEY_TYPED;
        int[] ids = typed ? new int[] {KeyEvent.KEY_TYPED} : new int[] {KeyEvent.KEY_PRESSED, KeyEvent.KEY_RELEASED};
        for (int id : ids) {
            EventQueue.invokeLater(() -> {
                if (Components.isReachable(target)) {
                    target.dispatchEvent(new KeyEvent(target, id, System.currentTimeMillis(), stroke.getModifiers(),
                            stroke.getKeyCode(), stroke.getKeyChar()));
                }
            });
        }
    }
}
