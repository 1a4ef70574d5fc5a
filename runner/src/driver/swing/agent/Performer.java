package patchwalk.agent;

import java.awt.Component;
import java.awt.Window;
import java.util.ArrayList;
import java.util.List;

/** Decides whether a person could perform an action now, and lays out its steps. */
final class Performer {
    private Performer() {}

    /** Returns null to refuse. */
    static List<Runnable> plan(Node node, String action, String text) {
        Node.Gesture gesture = node.actions.get(action);
        Component component = node.component;
        if (gesture == null || !isPossible(node, action)) {
            return null;
        }
        List<Runnable> steps = new ArrayList<>();
        Window window = Components.windowOf(component);
        if (window != null && !Menus.anyOpenIn(window)) {
            steps.add(() -> approach(window, component));
        }
        steps.addAll(gesture.steps(text));
        return steps;
    }

    private static boolean isPossible(Node node, String action) {
        Component component = node.component;
        if (action.equals("press-shortcut")) {
            return component.isEnabled() && Components.isReachable(Components.windowOf(component)) && !Menus.anyOpen();
        }
        if (!Components.isReachable(component) || !component.isEnabled() || node.properties.containsKey("enabled")) {
            return false;
        }
        if (node.awtItem != null) {
            return AwtMenus.isReachable(node.awtItem);
        }
        return action.equals("dismiss") || !Menus.anyOpenIn(Components.windowOf(component)) || Menus.contain(component);
    }

    /** Focus changes come first, so that their events cannot close a menu that the action opens. */
    private static void approach(Window window, Component component) {
        Menus.closeAll();
        if (Windows.front() != window) {
            window.toFront();
        }
        Windows.use(window);
        Input.scrollTo(component);
        if (Focus.isTakenByClick(component)) {
            component.requestFocus();
        } else {
            Focus.giveTo(window);
        }
    }
}
