import java.awt.Color;
import java.awt.Component;
import java.awt.Graphics;
import javax.swing.JDialog;
import javax.swing.JLabel;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.border.EmptyBorder;

/** The patch spoils a cell past the reading limit and a mark that a border paints, and fails in a dialog of its own. */
final class Ledger extends App {
    Ledger() {
        JTable table = new JTable(40, 1);
        table.setValueAt(PATCHED ? "NaN" : "84", 39, 0);
        table.setEnabled(false);
        JLabel balance = new JLabel("Balance");
        balance.setBorder(new Mark());
        show(balance, new JScrollPane(table), button("Post", Ledger::post));
    }

    private static void post() {
        if (PATCHED) {
            JLabel trace = new JLabel("java.lang.IllegalStateException: no year");
            fill(new JDialog((java.awt.Frame) null, "Ledger says"), trace, closer("OK")).setVisible(true);
        }
    }

    @SuppressWarnings("serial")
    private static final class Mark extends EmptyBorder {
        Mark() {
            super(4, 30, 4, 0);
        }

        @Override
        public void paintBorder(Component owner, Graphics graphics, int x, int y, int width, int height) {
            graphics.setColor(Color.BLACK);
            graphics.fillPolygon(new int[] {4, 22, 13}, PATCHED ? new int[] {3, 3, 18} : new int[] {18, 18, 3}, 3);
        }
    }
}
