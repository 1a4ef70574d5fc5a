import java.awt.*;
import java.util.Scanner;
import javax.swing.*;

/** What the test applications share. A jar's resources say which of them starts, and with which patch. */
abstract class App {
    /** Empty in the old version. */
    static final String PATCH = resource("patch.txt");
    static final boolean PATCHED = !PATCH.isEmpty();

    final JFrame frame = new JFrame(getClass().getName());
    final JLabel status = new JLabel("Ready");

    App() {
        // With no close button, an application has only the events that it declares.
        frame.setUndecorated(true);
    }

    public static void main(String[] arguments) {
        SwingUtilities.invokeLater(() -> {
            try {
                Class.forName(resource("class.txt")).getDeclaredConstructor().newInstance();
            } catch (ReflectiveOperationException failure) {
                failure.printStackTrace();
                System.exit(1);
            }
        });
    }

    private static String resource(String name) {
        try (Scanner text = new Scanner(App.class.getResourceAsStream(name), "UTF-8").useDelimiter("\\A")) {
            return text.hasNext() ? text.next() : "";
        }
    }

    void show(Component... rows) {
        fill(frame, rows).setVisible(true);
    }

    JDialog dialog(String title, boolean modal, Component... rows) {
        JDialog dialog = fill(new JDialog(frame, title, modal), rows);
        dialog.setDefaultCloseOperation(WindowConstants.DISPOSE_ON_CLOSE);
        dialog.setLocation(500, 100);
        return dialog;
    }

    /** The rows have a fixed size, so that a changed text moves nothing. */
    static <W extends Window> W fill(W window, Component... rows) {
        window.setLayout(new GridLayout(0, 1));
        for (Component row : rows) {
            window.add(row);
        }
        window.setSize(400, 40 + 60 * rows.length);
        return window;
    }

    void menus(JMenu... menus) {
        frame.setJMenuBar(holding(new JMenuBar(), menus));
    }

    static JMenu menu(String name, JMenuItem... items) {
        return holding(new JMenu(name), items);
    }

    static <C extends Container> C holding(C container, Component... children) {
        for (Component child : children) {
            container.add(child);
        }
        return container;
    }

    static JMenuItem item(String name, Runnable action) {
        return doing(new JMenuItem(name), action);
    }

    static JButton button(String name, Runnable action) {
        return doing(new JButton(name), action);
    }

    static JButton closer(String name) {
        JButton button = new JButton(name);
        return doing(button, () -> SwingUtilities.getWindowAncestor(button).dispose());
    }

    static <B extends AbstractButton> B doing(B button, Runnable action) {
        button.addActionListener(event -> action.run());
        return button;
    }

    Runnable say(String text) {
        return () -> status.setText(text);
    }
}
