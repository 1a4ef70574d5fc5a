import java.awt.*;
import java.awt.image.BufferedImage;
import java.util.function.Consumer;
import javax.swing.*;

/** Faults that only the eye sees, among differences that nobody would. */
final class Looks extends App {
    private static final boolean FAULTS = PATCH.equals("faults");

    private final JPanel board = new JPanel(null);

    Looks() {
        float offset = FAULTS ? 0.5f : 0;
        drawing("Offset", 0, pen -> pen.drawString("Total 1380", 10 + offset, 24 + offset));
        drawing("Digit", 1, pen -> pen.drawString(FAULTS ? "Total 1330" : "Total 1380", 10 + offset, 24 + offset));
        drawing("Chart", 2, pen -> pen.fillRect(10, 10, FAULTS ? 0 : 80, 20));
        drawing("Caret", 3, pen -> pen.fillRect(30, 10, FAULTS ? 0 : 1, 14));
        drawing("Spinner", 4, pen -> pen.fillArc(4, 4, 32, 32, (int) (System.nanoTime() % 360), 120));

        BufferedImage icon = new BufferedImage(16, 16, BufferedImage.TYPE_INT_ARGB);
        Graphics2D pen = icon.createGraphics();
        pen.setColor(Color.BLACK);
        pen.fill(FAULTS ? new Rectangle(6, 0, 4, 16) : new Rectangle(0, 6, 16, 4));
        JButton save = button("Save", say("Saved"));
        save.setIcon(new ImageIcon(icon));
        board.add(save).setBounds(200, 0, 120, 30);
        board.add(new JLabel("Amount due today")).setBounds(200, 40, FAULTS ? 60 : 180, 20);
        board.add(new JLabel("Name")).setBounds(200, 80, 80, 20);
        board.add(new JLabel("Street")).setBounds(200, FAULTS ? 84 : 110, 80, 20);
        board.add(status).setBounds(200, 160, 120, 20);
        if (PATCH.equals("theme")) {
            for (Component each : board.getComponents()) {
                each.setForeground(new Color(0, 0, each.getY() + 40).darker());
                each.setBackground(Color.ORANGE);
            }
        }
        frame.add(board);
        frame.setSize(400, 240);
        frame.setVisible(true);
    }

    @SuppressWarnings("serial")
    private void drawing(String name, int row, Consumer<Graphics2D> painter) {
        JComponent canvas = new JComponent() {
            @Override
            protected void paintComponent(Graphics graphics) {
                Graphics2D pen = (Graphics2D) graphics;
                pen.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
                pen.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
                pen.setColor(Color.BLACK);
                painter.accept(pen);
            }
        };
        canvas.setName(name);
        board.add(canvas).setBounds(0, 40 * row, 160, 40);
    }
}
