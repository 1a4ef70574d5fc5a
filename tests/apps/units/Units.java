import java.util.stream.IntStream;
import javax.swing.*;

/** A setting that shows only in a later command. The patch spoils a value that is far down its list. */
final class Units extends App {
    private char unit = 'A';

    Units() {
        JComboBox<Object> units = new JComboBox<>(IntStream.range(0, 14).mapToObj(n -> (char) ('A' + n)).toArray());
        JButton ok = doing(closer("OK"), () -> unit = (Character) units.getSelectedItem());
        JDialog options = dialog("Options", true, units, ok);
        Runnable measure = () -> status.setText(PATCHED && unit == 'L' ? "Too long" : "Measured");
        show(button("Options", () -> options.setVisible(true)), button("Measure", measure), status);
    }
}
