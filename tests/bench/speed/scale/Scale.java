import java.awt.Dimension;
import java.awt.GridLayout;
import javax.swing.JButton;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;

/** Takes a number of labels, a number of lines of text, and the last word of each. */
final class Scale {
    private Scale() {}

    public static void main(String[] arguments) {
        SwingUtilities.invokeLater(() -> show(Integer.parseInt(arguments[0]), Integer.parseInt(arguments[1]), arguments[2]));
    }

    private static void show(int labels, int lines, String last) {
        JPanel panel = new JPanel(new GridLayout(0, 20));
        for (int number = 1; number <= labels; number++) {
            panel.add(new JLabel(number == labels ? last : "Bin " + number));
        }
        JTextArea text = new JTextArea(("x".repeat(49) + "\n").repeat(lines) + last);
        text.setEditable(false);
        JFrame frame = new JFrame("Scale");
        frame.add(new JScrollPane(labels > 0 ? panel : text));
        frame.add(new JButton("Go"), "South");
        frame.setSize(new Dimension(900, 600));
        frame.setVisible(true);
    }
}
