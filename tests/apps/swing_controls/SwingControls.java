import java.awt.event.*;
import javax.swing.*;
import javax.swing.table.DefaultTableModel;
import javax.swing.tree.DefaultMutableTreeNode;
import javax.swing.event.*;

/** Every kind of Swing control. Each listener says what it heard, and the patch adds a mark to that. */
final class SwingControls extends App {
    SwingControls() {
        menus(menu("File", item("Open", hear("menu item")), menu("Recent", item("Letter", hear("submenu item"))),
                doing(new JCheckBoxMenuItem("Wrap"), hear("check menu item"))));
        JButton button = button("Run", hear("button"));
        button.setComponentPopupMenu(holding(new JPopupMenu(), item("Inspect", hear("context menu item"))));

        JTabbedPane tabs = new JTabbedPane();
        tabs.addTab("First", new JPanel());
        tabs.addTab("Second", new JPanel());
        tabs.addChangeListener(event -> heard("tab " + tabs.getSelectedIndex()));
        JComboBox<String> combo = new JComboBox<>(new String[] {"Red", "Green"});
        combo.addActionListener(event -> heard("choice " + combo.getSelectedItem()));
        JList<String> list = new JList<>(new String[] {"Apple", "Pear"});
        list.addListSelectionListener(event -> heard("list item " + list.getSelectedValue()));
        JSlider slider = new JSlider(0, 100, 50);
        slider.addChangeListener(direction("slider", slider::getValue));
        JSpinner spinner = new JSpinner(new SpinnerNumberModel(50, 0, 100, 1));
        spinner.addChangeListener(direction("spinner", () -> (Integer) spinner.getValue()));
        JTextField field = new JTextField();
        field.addCaretListener(event -> heard("typed " + field.getText()));
        field.addActionListener(event -> heard("enter"));

        show(button, doing(new JCheckBox("Bold"), hear("check box")), doing(new JRadioButton("Left"), hear("radio button")),
                tabs, combo, list, tree(), table(), slider, spinner, field, button("Palette", this::showPalette), status);
    }

    private JTree tree() {
        DefaultMutableTreeNode root = new DefaultMutableTreeNode("Root");
        root.add(new DefaultMutableTreeNode("Leaf"));
        JTree tree = new JTree(root);
        tree.collapseRow(0);
        tree.addTreeSelectionListener(event -> heard("tree item " + tree.getLastSelectedPathComponent()));
        tree.addTreeExpansionListener(new TreeExpansionListener() {
            @Override
            public void treeExpanded(TreeExpansionEvent event) {
                heard("expanded");
            }

            @Override
            public void treeCollapsed(TreeExpansionEvent event) {
                heard("collapsed");
            }
        });
        return tree;
    }

    @SuppressWarnings("serial")
    private JTable table() {
        JTable table = new JTable(new DefaultTableModel(new String[][] {{"Ada"}}, new String[] {"Name"}) {
            @Override
            public void setValueAt(Object value, int row, int column) {
                heard("cell is " + value);
            }
        });
        table.addMouseListener(new MouseAdapter() {
            @Override
            public void mouseClicked(MouseEvent event) {
                heard("cell in row " + table.rowAtPoint(event.getPoint()));
            }
        });
        return table;
    }

    private void showPalette() {
        JDialog palette = dialog("Palette", true, new JLabel("Colours"));
        palette.addWindowListener(new WindowAdapter() {
            @Override
            public void windowClosing(WindowEvent event) {
                heard("closing");
            }
        });
        palette.setVisible(true);
    }

    private ChangeListener direction(String name, java.util.function.IntSupplier value) {
        int[] last = {value.getAsInt()};
        return event -> {
            heard(name + (value.getAsInt() > last[0] ? " up" : " down"));
            last[0] = value.getAsInt();
        };
    }

    private Runnable hear(String what) {
        return () -> heard(what);
    }

    private void heard(String what) {
        status.setText(what.trim() + (PATCHED ? "!" : ""));
    }
}
