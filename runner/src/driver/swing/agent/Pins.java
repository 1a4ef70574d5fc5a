package patchwalk.agent;

import java.awt.Component;
import java.awt.Dimension;
import java.awt.KeyboardFocusManager;
import java.awt.Robot;
import java.awt.Toolkit;
import java.util.Collections;
import java.util.Random;
import javax.swing.text.JTextComponent;

/** Removes causes of differences between two launches. */
final class Pins {
    private static final long SEED = 1;
    private static final String ROBOT_USES_GTK = "awt.robot.gtk";

    private Pins() {}

    static void seedRandomNumbers() {
        Class<?> holder = Internals.type("java.lang.Math$RandomNumberGeneratorHolder");
        Object random = Internals.get(holder, "randomNumberGenerator");
        if (random instanceof Random) {
            ((Random) random).setSeed(SEED);
        }
        Internals.set(Collections.class, "r", new Random(SEED));
    }

    /** The X pointer starts in the middle of the screen, where it would hover over menus and raise tooltips. */
    static void parkPointer() {
        boolean unset = System.getProperties().putIfAbsent(ROBOT_USES_GTK, "false") == null;
        Guard.get(() -> {
            Dimension screen = Toolkit.getDefaultToolkit().getScreenSize();
            new Robot().mouseMove(screen.width - 1, screen.height - 1);
            return null;
        }, null);
        if (unset) {
            System.clearProperty(ROBOT_USES_GTK);
        }
    }

    static void stopCaretBlinking() {
        Component owner = KeyboardFocusManager.getCurrentKeyboardFocusManager().getFocusOwner();
        if (owner instanceof JTextComponent) {
            Guard.run(() -> {
                javax.swing.text.Caret caret = ((JTextComponent) owner).getCaret();
                if (caret.getBlinkRate() != 0) {
                    caret.setBlinkRate(0);
                    caret.setVisible(((JTextComponent) owner).isEditable());
                }
            });
        }
    }
}
