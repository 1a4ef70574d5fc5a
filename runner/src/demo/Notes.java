package demo;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.util.Scanner;
import javax.swing.BorderFactory;
import javax.swing.DefaultListModel;
import javax.swing.JCheckBoxMenuItem;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JMenu;
import javax.swing.JMenuBar;
import javax.swing.JMenuItem;
import javax.swing.JOptionPane;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import javax.swing.WindowConstants;

/** The demo's application. Version 1.1 has a persistent fault, a transient one and a harmless change. */
public final class Notes {
    private final boolean patched;
    private final JFrame frame = new JFrame("Notes");
    private final DefaultListModel<String> saved = new DefaultListModel<>();
    private final JTextArea editor = new JTextArea(12, 32);
    private final JLabel status = new JLabel("Ready");
    private final JMenuItem save = item("Save", this::save);

    private Notes(boolean patched) {
        this.patched = patched;
    }

    public static void main(String[] arguments) {
        try (Scanner version = new Scanner(Notes.class.getResourceAsStream("/notes-version.txt"), "UTF-8")) {
            boolean patched = version.next().equals("1.1");
            SwingUtilities.invokeLater(() -> new Notes(patched).show());
        }
    }

    private void show() {
        JScrollPane list = new JScrollPane(new JList<>(saved));
        list.setPreferredSize(new Dimension(140, 0));
        status.setBorder(BorderFactory.createEmptyBorder(4, 6, 4, 6));
        editor.setEnabled(false);
        save.setEnabled(false);
        frame.setJMenuBar(menus());
        frame.add(list, BorderLayout.WEST);
        frame.add(new JScrollPane(editor), BorderLayout.CENTER);
        frame.add(status, BorderLayout.SOUTH);
        frame.setDefaultCloseOperation(WindowConstants.EXIT_ON_CLOSE);
        frame.pack();
        frame.setVisible(true);
    }

    private JMenuBar menus() {
        JCheckBoxMenuItem wrap = new JCheckBoxMenuItem("Wrap lines");
        wrap.addActionListener(event -> editor.setLineWrap(wrap.isSelected()));
        // The harmless change: a new caption.
        JMenuItem about = item(patched ? "About Notes" : "About", () -> JOptionPane.showMessageDialog(frame, "Notes keeps notes."));
        JMenuBar bar = new JMenuBar();
        bar.add(menu("File", item("New", this::create), save, item("Quit", () -> System.exit(0))));
        bar.add(menu("Tools", item("Count letters", this::countLetters), item("Clear status", () -> status.setText("Ready")), wrap));
        bar.add(menu("Help", about));
        return bar;
    }

    private void create() {
        editor.setEnabled(true);
        editor.setText("New note");
        status.setText("Ready");
        // The persistent fault: a note can no longer be saved.
        save.setEnabled(!patched);
    }

    private void save() {
        saved.clear();
        saved.addElement(editor.getText());
    }

    private void countLetters() {
        // The transient fault: off by one, until the next status replaces it.
        status.setText("Letters: " + (editor.getText().length() + (patched ? 1 : 0)));
    }

    private static JMenuItem item(String name, Runnable action) {
        JMenuItem item = new JMenuItem(name);
        item.addActionListener(event -> action.run());
        return item;
    }

    private static JMenu menu(String name, JMenuItem... items) {
        JMenu menu = new JMenu(name);
        for (JMenuItem item : items) {
            menu.add(item);
        }
        return menu;
    }
}
