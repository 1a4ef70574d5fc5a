import javax.swing.*;

/** A drawer that slides for 0.3 s, and spinners that never stop. */
final class Animation extends App {
    private final JLabel drawer = new JLabel("Closed");
    private int turns;

    Animation() {
        JProgressBar bar = new JProgressBar();
        bar.setIndeterminate(true);
        JLabel spinner = new JLabel("|");
        new Timer(70, event -> spinner.setText(String.valueOf("|/-\\".charAt(++turns % 4)))).start();
        drawer.setBounds(0, 0, 100, 20);
        show(button("Open", () -> slide("Open")), holding(new JPanel(null), drawer), button("Shut", () -> slide("Closed")), bar, spinner);
    }

    private void slide(String end) {
        new Timer(30, event -> {
            drawer.setLocation((drawer.getX() + 10) % 100, 0);
            drawer.setText(drawer.getX() == 0 ? end : "Sliding");
            if (drawer.getX() == 0) {
                ((Timer) event.getSource()).stop();
            }
        }).start();
    }
}
