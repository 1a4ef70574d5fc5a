import java.awt.*;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.UUID;
import javax.swing.*;
import javax.swing.table.TableColumn;

/** The kinds of fault that Gao, Fang and Memon found in jEdit, Jmol and JabRef. The patch is "all", or one's id. */
final class Sixteen extends App {
    private static final String[][] COMMANDS = {
        {"1130", "Close database"}, {"1132", "Save database"}, {"1133", "Search"}, {"1134", "Export"},
        {"1135", "Edit entry"},
    };

    private final JMenu file = menu("File");
    private final JPanel desk = new JPanel(new GridLayout(1, 2));

    Sixteen() {
        frame.setTitle(has("T4") ? UUID.randomUUID().toString().replaceAll("[^a-f]", "") + "x" : "Workbench");
        for (String[] command : COMMANDS) {
            file.add(item(command[1], say("Did " + command[1]))).setEnabled(false);
        }
        JMenuItem scope = item("Global Scope", has("3538") ? this::complain : say("One set of buffers"));
        menus(file, menu("View", menu("Buffer Sets", scope)), menu("Options", item("Entry types", this::entryTypes)),
                menu("Help", item("What's new", this::news), item("About", this::about)));
        JToolBar tools = holding(new JToolBar(), button("Buffer options", this::bufferOptions),
                button("Global options", this::options));
        JToolBar documents = holding(new JToolBar(), button("New window", this::newWindow),
                button("New database", this::newDatabase));
        show(tools, documents, desk, status);
    }

    private static boolean has(String fault) {
        return Arrays.asList("all", fault).contains(PATCH);
    }

    private void complain() {
        JOptionPane.showMessageDialog(frame, "Undefined variable", "BeanShell Error", JOptionPane.ERROR_MESSAGE);
    }

    private void bufferOptions() {
        JPanel boxes = holding(new JPanel(), new JCheckBox("Wrap lines"));
        if (!has("1324")) {
            boxes.add(new JCheckBox("Indent on Enter"));
        }
        dialog("Buffer options", true, boxes).setVisible(true);
    }

    private void options() {
        JTabbedPane tabs = new JTabbedPane();
        tabs.add("General", new JLabel("Nothing to set"));
        tabs.add("Widgets", button("+", this::chooseWidget));
        tabs.setVisible(false);
        JTree tree = new JTree(new Object[] {"Status Bar"});
        tree.addTreeSelectionListener(event -> tabs.setVisible(true));
        dialog("Global options", true, tree, tabs).setVisible(true);
    }

    private void chooseWidget() {
        JComboBox<String> choices = new JComboBox<>(has("3899") ? new String[0] : new String[] {"lineSep"});
        choices.setEnabled(!has("3645"));
        dialog("Add a widget", true, new JLabel("Choose a Widget"), choices).setVisible(true);
    }

    private static JLabel logo(boolean isDrawn) {
        BufferedImage image = new BufferedImage(40, 40, BufferedImage.TYPE_INT_ARGB);
        Graphics2D pen = image.createGraphics();
        pen.setColor(Color.RED);
        if (isDrawn) {
            pen.fillOval(4, 4, 32, 32);
        }
        return new JLabel(new ImageIcon(image));
    }

    private void news() {
        dialog("What's new", true, new JLabel("Faster"), has("T1") ? new JPanel() : logo(true)).setVisible(true);
    }

    private void about() {
        dialog("About", true, new JLabel("A workbench"), logo(!has("T3"))).setVisible(true);
    }

    private void newWindow() {
        if (!has("T2")) {
            dialog("Untitled", false, new JLabel("An empty file")).setVisible(true);
        }
    }

    private void entryTypes() {
        JTextArea content = new JTextArea(has("65") ? "" : "Each type has required and optional fields.");
        content.setEditable(false);
        JButton explain = button("Explain", () -> dialog("Manual", true, content).setVisible(true));
        dialog("Entry types", true, explain).setVisible(true);
    }

    private void newDatabase() {
        for (int index = 0; index < COMMANDS.length; index++) {
            file.getItem(index).setEnabled(!has(COMMANDS[index][0]));
        }
        JPanel side = holding(new JPanel(), new JCheckBox("Match case"), button("Find", say("Found")));
        side.setBorder(BorderFactory.createTitledBorder("Search panel"));
        JTable table = new JTable(new Object[0][], new Object[] {"Query", "Author"});
        table.setAutoResizeMode(JTable.AUTO_RESIZE_OFF);
        if (has("160")) {
            TableColumn query = table.getColumnModel().getColumn(0);
            query.setMaxWidth(20);
            query.setResizable(false);
        }
        desk.removeAll();
        holding(desk, has("1136") ? new JPanel() : side, new JScrollPane(table)).revalidate();
    }
}
