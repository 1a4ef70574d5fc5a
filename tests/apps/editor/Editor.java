import javax.swing.*;

/** An editor that needs a document first. The patch names what happens to its commands. */
final class Editor extends App {
    Editor() {
        JMenuItem save = item("Save", say(PATCH.equals("wrong save") ? "Lost" : "Saved"));
        save.setEnabled(false);
        JMenu file = menu("File", item("New", () -> save.setEnabled(!PATCH.equals("disabled save"))), save);
        if (PATCH.equals("added export")) {
            file.add(item("Export", () -> {
                throw new UnsupportedOperationException("no exporter");
            }));
        }
        menus(file);
        JButton sort = button(PATCH.equals("renamed sort") ? "Arrange" : "Sort", PATCH.equals("dead sort") ? () -> {} : say("Sorted"));
        show(sort, button("Clear", say("Ready")), status);
    }
}
