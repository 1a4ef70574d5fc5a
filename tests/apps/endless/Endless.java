import java.awt.GridLayout;
import java.time.YearMonth;
import javax.swing.*;

/** Two buttons that bring up new controls for ever. */
final class Endless extends App {
    private final JPanel rows = new JPanel(new GridLayout(0, 1));
    private final JPanel calendar = new JPanel();
    private YearMonth month = YearMonth.of(2020, 1);

    Endless() {
        show(button("Add row", this::addRow), new JScrollPane(rows), button("Next month", this::nextMonth), calendar);
    }

    private void addRow() {
        rows.add(new JCheckBox("Row " + (rows.getComponentCount() + 1)));
        rows.revalidate();
    }

    private void nextMonth() {
        month = month.plusMonths(1);
        calendar.removeAll();
        calendar.add(button(month.getMonth() + " " + month.getYear(), this::nextMonth));
        calendar.revalidate();
    }
}
