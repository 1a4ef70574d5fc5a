import java.awt.event.*;
import javax.swing.*;

/** A table whose rows open on a double click and have a context menu. The patch spoils both. */
final class Rows extends App {
    Rows() {
        JTable table = new JTable(new String[][] {{"Ada"}}, new String[] {"Name"});
        table.setDefaultEditor(Object.class, null);
        table.setComponentPopupMenu(holding(new JPopupMenu(), item("Archive", say(PATCHED ? "Deleted" : "Archived"))));
        table.addMouseListener(new MouseAdapter() {
            @Override
            public void mouseClicked(MouseEvent event) {
                if (event.getClickCount() == 2 && !PATCHED) {
                    dialog("Person", true, closer("OK")).setVisible(true);
                }
            }
        });
        show(table, status);
    }
}
