import java.awt.*;
import java.awt.event.*;
import javax.swing.*;

/** Says what it was given, and has a command that only a selection enables. */
@SuppressWarnings("serial")
final class Gestures extends App {
    Gestures() {
        frame.setUndecorated(false);
        JTextArea note = new JTextArea("Tea");
        JButton quote = button("Quote", say("Quoted"));
        quote.setEnabled(false);
        JLabel length = new JLabel("Untouched");
        note.addCaretListener(event -> {
            String text = note.getText();
            quote.setEnabled(event.getDot() != event.getMark());
            length.setText(text.isEmpty() ? "Empty"
                    : text.length() > 255 ? "Long" : text.charAt(0) > 255 ? "Foreign" : "Plain");
        });
        JComponent map = new JComponent() {};
        map.addMouseListener(new MouseAdapter() {
            @Override
            public void mouseClicked(MouseEvent event) {}
        });
        map.addMouseMotionListener(new MouseAdapter() {
            @Override
            public void mouseDragged(MouseEvent event) {
                status.setText("Dragged");
            }
        });
        map.addMouseWheelListener(event -> status.setText("Scrolled"));
        JMenuItem save = item("Save", say("Saved"));
        save.setAccelerator(KeyStroke.getKeyStroke("control S"));
        menus(menu("File", save, item("Revert", say("Ready"))));
        show(note, quote, length, map, status);
        frame.addComponentListener(new ComponentAdapter() {
            @Override
            public void componentResized(ComponentEvent event) {
                status.setText(frame.getWidth() < 400 ? "Narrow" : "Ready");
            }
        });
    }
}
