import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.concurrent.Callable;
import javax.swing.JButton;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.SwingUtilities;

/** Its changed methods have what moves with their instructions: branches, switches, handlers and lines. */
public final class Main {
    private static final JLabel STATUS = new JLabel("Ready");

    private Main() {}

    /** A loader that knows none of the application's other classes defines it. */
    public static final class Plug implements Callable<String> {
        @Override
        public String call() {
            return "call, new".isEmpty() ? "" : "Plugged";
        }
    }

    static String count(int rounds) {
        do {
            rounds--;
        } while (rounds > 2);
        StringBuilder text = new StringBuilder(rounds > 0 ? "Counted " : "count, new");
        try {
            switch (rounds) {
                case 1: return text.append("once").toString();
                case 2: throw new IllegalStateException();
                default: return never();
            }
        } catch (IllegalStateException expected) {
            return text.append("at line ").append(expected.getStackTrace()[0].getLineNumber()).toString();
        }
    }

    static String never() {
        return "never, new";
    }

    static String read() throws IOException {
        try (InputStream help = Main.class.getResourceAsStream("help.txt")) {
            return help.read() > 0 ? "Read" : "";
        }
    }

    static String plugIn() throws Exception {
        URL[] jar = {Main.class.getProtectionDomain().getCodeSource().getLocation()};
        try (URLClassLoader loader = new URLClassLoader(jar, null)) {
            return (String) ((Callable<?>) loader.loadClass("Main$Plug").getConstructor().newInstance()).call();
        }
    }

    private static JButton button(String name, Callable<String> action) {
        JButton button = new JButton(name);
        button.addActionListener(event -> {
            try {
                STATUS.setText(action.call());
            } catch (Exception failure) {
                throw new IllegalStateException(failure);
            }
        });
        return button;
    }

    public static void main(String[] words) {
        SwingUtilities.invokeLater(() -> {
            JPanel panel = new JPanel();
            panel.add(button("Count", () -> count(2)));
            panel.add(button("Again", () -> count(9)));
            panel.add(button("Idle", () -> "Idle"));
            panel.add(button("Read", Main::read));
            panel.add(button("Plug", Main::plugIn));
            panel.add(STATUS);
            JFrame frame = new JFrame("Reach");
            frame.setUndecorated(true);
            frame.add(panel);
            frame.setSize(600, 80);
            frame.setVisible(true);
        });
    }
}
