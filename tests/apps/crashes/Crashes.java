import java.util.concurrent.Semaphore;
import javax.swing.*;

/** Save goes wrong in the way that the patch names. */
final class Crashes extends App {
    Crashes() {
        if (PATCH.equals("no start")) {
            loadSettings(50);
        }
        show(button("Save", this::save), button("Check", say("Checked")), status);
    }

    /** Fails with a stack trace as deep as a real application's. */
    private static void loadSettings(int depth) {
        if (depth == 0) {
            throw new IllegalStateException("the settings are unreadable");
        }
        loadSettings(depth - 1);
    }

    private void save() {
        switch (PATCH) {
            case "exception":
                throw new IllegalStateException("no document");
            case "exit":
                System.exit(7);
                break;
            case "error dialog":
                JOptionPane.showMessageDialog(frame, "The disk is full", "Error", JOptionPane.ERROR_MESSAGE);
                break;
            case "hang":
                new Semaphore(0).acquireUninterruptibly();
                break;
            default:
                break;
        }
    }
}
