import javax.swing.*;
import javax.swing.table.AbstractTableModel;

/** A virtual table with as many rows as Java can count. */
final class HugeTable extends App {
    @SuppressWarnings("serial")
    HugeTable() {
        JTable table = new JTable(new AbstractTableModel() {
            @Override
            public int getRowCount() {
                return Integer.MAX_VALUE;
            }

            @Override
            public int getColumnCount() {
                return 1;
            }

            @Override
            public Object getValueAt(int row, int column) {
                return "Line " + row;
            }
        });
        // Any higher, and Swing's own arithmetic overflows.
        table.setRowHeight(1);
        show(new JScrollPane(table));
    }
}
