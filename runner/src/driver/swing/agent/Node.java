package patchwalk.agent;

import java.awt.Component;
import java.awt.MenuItem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.Callable;
import javax.swing.Icon;

/** A widget as it was read, with the means to act on it. */
final class Node {
    /** Turns an action into steps. The event queue is drained between steps, as it is between a person's inputs. */
    interface Gesture {
        List<Runnable> steps(String text);
    }

    private static final String[] CAPTIONS = {"name", "label", "tooltip", "id", "icon"};
    private static final Map<Object, String> FIRST_CAPTIONS = new WeakHashMap<>();

    final String role;
    /** The component that must be showing and enabled for a person to reach this widget. */
    final Component component;
    final Map<String, String> properties = new LinkedHashMap<>();
    final Map<String, Gesture> actions = new LinkedHashMap<>();
    final List<Node> children = new ArrayList<>();
    /** Set for AWT's menus and their items, which are not components. */
    MenuItem awtItem;

    Node(String role, Component component) {
        this.role = role;
        this.component = component;
    }

    Node set(String property, String value) {
        if (value != null && !value.isEmpty()) {
            properties.put(property, Texts.bounded(value));
        }
        return this;
    }

    Node set(String property, int value) {
        return set(property, Integer.toString(value));
    }

    Node set(String property, boolean value) {
        boolean byDefault = property.equals("enabled") || property.equals("visible") || property.equals("editable")
                || property.equals("resizable");
        return value == byDefault ? this : set(property, Boolean.toString(value));
    }

    Node picture(String pixels) {
        if (pixels != null) {
            properties.put("pixels", pixels);
        }
        return this;
    }

    Node icon(Callable<Icon> getter) {
        Icon icon = Guard.get(getter, null);
        return read("icon", () -> Texts.of(icon)).picture(Guard.get(() -> Pictures.of(icon, component), null));
    }

    /** Sets a property whose getter runs the application's code, and skips it if that throws. */
    Node read(String property, Callable<String> getter) {
        return set(property, Guard.get(getter, null));
    }

    Node on(String action, Runnable step) {
        return onSteps(action, text -> Collections.singletonList(step));
    }

    Node onSteps(String action, Gesture gesture) {
        actions.put(action, gesture);
        return this;
    }

    Node add(Node child) {
        children.add(child);
        return this;
    }

    /** Sets {@code origin} if the widget had another caption when it was first read. */
    Node withOrigin(Object widget) {
        for (String property : CAPTIONS) {
            String caption = properties.getOrDefault(property, "").trim();
            if (!caption.isEmpty()) {
                String first = FIRST_CAPTIONS.computeIfAbsent(widget, unseen -> caption);
                return first.equals(caption) ? this : set("origin", first);
            }
        }
        return set("origin", FIRST_CAPTIONS.get(widget));
    }
}
