import javax.swing.*;

/** A fault behind a menu, a dialog and a tab. */
final class Nested extends App {
    Nested() {
        menus(menu("Tools", item("Check", say("Checked")), item("Options", this::showOptions)));
        show(button("Run", say("Ran")), status);
    }

    private void showOptions() {
        JTextField cache = new JTextField("full", 8);
        cache.setEditable(false);
        JButton clear = button("Clear cache", () -> cache.setText(PATCHED ? "corrupt" : "empty"));
        JTabbedPane tabs = new JTabbedPane();
        tabs.addTab("General", new JCheckBox("Autosave"));
        tabs.addTab("Advanced", holding(new JPanel(), clear, new JLabel("Cache"), cache));
        dialog("Options", true, tabs, closer("OK")).setVisible(true);
    }
}
