import javax.swing.*;

/** An event of each class, and a button that notices a click behind the modal dialog. */
final class Classes extends App {
    Classes() {
        JDialog options = dialog("Options", true, button("Apply", say("Applied")), closer("OK"));
        JDialog find = dialog("Find", false, button("Next", say("Found")));
        menus(menu("Tools", item("Options", () -> options.setVisible(true)), item("Find", () -> find.setVisible(true))));
        show(button("Run", () -> status.setText(options.isVisible() ? "Ran behind the dialog" : "Ran")), status);
    }
}
