package patchwalk.agent;

import java.awt.Button;
import java.awt.TextField;
import java.awt.Window;
import java.util.Set;
import javax.swing.AbstractButton;
import javax.swing.JFrame;
import javax.swing.JList;
import javax.swing.JProgressBar;
import javax.swing.JTable;
import javax.swing.JTextField;
import javax.swing.JTree;

/** Recognises an application that is still starting. */
final class Startup {
    private Startup() {}

    static void find(Set<Activity> found) {
        boolean usable = false;
        boolean splash = false;
        for (Window window : Windows.all()) {
            if (!window.isShowing()) {
                continue;
            }
            if (hasControls(window) || Windows.isDecorated(window) && !showsOnlyProgress(window)) {
                usable = true;
            } else if (!Windows.isBlocked(window)) {
                splash = true;
            }
        }
        if (splash && usable) {
            // Beside a usable window it may as well be a notice that stays.
            found.add(Activity.delayed("splash"));
        } else if (splash) {
            found.add(new Activity(Activity.Kind.SPLASH, ""));
        } else if (!usable) {
            found.add(new Activity(Activity.Kind.NO_WINDOW, ""));
        }
    }

    private static boolean showsOnlyProgress(Window window) {
        boolean main = window instanceof JFrame && ((JFrame) window).getDefaultCloseOperation() == JFrame.EXIT_ON_CLOSE;
        return !main && Components.find(window, JProgressBar.class::isInstance) != null;
    }

    private static boolean hasControls(Window window) {
        return Components.find(window, component -> component instanceof AbstractButton || component instanceof Button
                || component instanceof JTextField || component instanceof TextField || component instanceof JList
                || component instanceof JTree || component instanceof JTable) != null;
    }
}
