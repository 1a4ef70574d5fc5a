import java.awt.*;
import javax.swing.*;
import javax.swing.text.*;

/** Faults that equal inputs, a styled log or a dialog that fits itself to its content could hide. */
final class Offsets extends App {
    Offsets() {
        JTextField east = new JTextField();
        JTextField north = new JTextField();
        JTextPane log = new JTextPane();
        log.setName("Log");
        log.setEditable(false);
        log.setText("Started: no offsets");
        SimpleAttributeSet style = new SimpleAttributeSet();
        StyleConstants.setForeground(style, PATCH.contains("colour") ? Color.RED : Color.BLUE);
        log.getStyledDocument().setCharacterAttributes(9, 2, style, false);

        boolean swaps = PATCH.contains("swap");
        JButton apply = button("Apply", () -> {
            if (east.getText().matches("\\d+") && north.getText().matches("\\d+")) {
                status.setText((swaps ? north : east).getText() + " east");
            }
        });
        show(east, north, apply, button("About", this::about), log, status);
    }

    private void about() {
        JButton close = closer("Close");
        close.setPreferredSize(new Dimension(200, PATCH.contains("size") ? 90 : 40));
        JDialog dialog = dialog("About", true, close);
        dialog.pack();
        dialog.setVisible(true);
    }
}
