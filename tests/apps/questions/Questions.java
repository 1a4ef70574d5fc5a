import javax.swing.*;

/** Dialogs that block until they are answered, and a button that is scrolled out of view. */
final class Questions extends App {
    Questions() {
        JButton far = new JButton("Far down");
        doing(far, () -> status.setText(far.getVisibleRect().isEmpty() ? "Clicked unseen" : "Clicked in view"));
        JScrollPane scroller = new JScrollPane(holding(Box.createVerticalBox(), Box.createVerticalStrut(2000), far));
        show(button("Delete", this::confirm), button("Open", this::choose), scroller, status);
    }

    private void confirm() {
        int answer = JOptionPane.showConfirmDialog(frame, "Really?", "Delete", JOptionPane.YES_NO_OPTION);
        status.setText(answer == JOptionPane.YES_OPTION ? "Deleted" : answer == JOptionPane.NO_OPTION ? "Kept" : "Unanswered");
    }

    private void choose() {
        JFileChooser chooser = new JFileChooser();
        boolean chosen = chooser.showOpenDialog(frame) == JFileChooser.APPROVE_OPTION;
        status.setText(chosen ? "Opened " + chooser.getSelectedFile().getName() : "Not opened");
    }
}
