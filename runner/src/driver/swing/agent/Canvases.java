package patchwalk.agent;

import java.awt.Canvas;
import java.awt.Component;
import java.lang.reflect.Method;
import javax.accessibility.AccessibleText;

/** Reads the components that the application paints itself. */
final class Canvases {
    private Canvases() {}

    static boolean isPainted(Component component) {
        return component instanceof Canvas || Classes.declares(component, "paint", "paintComponent");
    }

    /** A text editor that is not built on Swing's text components. */
    static boolean isEditor(Component component) {
        return Classes.declares(component, "getText") && Listeners.takesKeys(component);
    }

    static Node read(Component canvas) {
        Node node = new Node("canvas", canvas).read("text", () -> text(canvas));
        // An editor is judged by its text.
        if (!isEditor(canvas) && !node.properties.containsKey("text")) {
            node.picture(Pictures.ofDrawing(canvas));
        }
        if (Listeners.takesMouse(canvas)) {
            node.on("click", () -> Input.click(canvas));
            Input.offerExtraClicks(node, canvas, () -> Input.whole(canvas), false);
        }
        if (canvas.isFocusable() && Listeners.takesKeys(canvas)) {
            node.onSteps("type-text", text -> Input.typing(canvas::requestFocus, () -> canvas, text));
        }
        return node;
    }

    private static String text(Component canvas) throws ReflectiveOperationException {
        Method getter = Classes.declares(canvas, "getText")
                ? Guard.get(() -> canvas.getClass().getMethod("getText"), null)
                : null;
        if (getter != null && getter.getReturnType() == String.class) {
            getter.setAccessible(true);
            return (String) getter.invoke(canvas);
        }
        // Asking for the context creates it, so only a class that supplies its own is asked.
        AccessibleText text = Classes.declares(canvas, "getAccessibleContext")
                ? canvas.getAccessibleContext().getAccessibleText()
                : null;
        if (text == null) {
            return null;
        }
        StringBuilder characters = new StringBuilder();
        for (int index = 0; index < Math.min(text.getCharCount(), Texts.LIMIT); index++) {
            characters.append(Texts.orEmpty(text.getAtIndex(AccessibleText.CHARACTER, index)));
        }
        return characters.toString();
    }
}
