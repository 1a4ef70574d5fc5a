import javax.swing.*;

/** The first paper's example. Its redesign moves the commands to an Edit menu and drops Print. */
final class Clipboard extends App {
    private final AbstractButton paste = command("Paste", say("Pasted"));

    Clipboard() {
        paste.setEnabled(false);
        AbstractButton cut = command("Cut", () -> take("Cut out"));
        AbstractButton copy = command("Copy", () -> take("Copied"));
        if (PATCHED) {
            menus(holding(new JMenu("Edit"), cut, copy, paste));
            show(status);
        } else {
            show(cut, copy, paste, command("Print", say("Printed")), status);
        }
    }

    private static AbstractButton command(String name, Runnable action) {
        return PATCHED ? item(name, action) : button(name, action);
    }

    private void take(String message) {
        status.setText(message);
        paste.setEnabled(true);
    }
}
