import javax.swing.*;

/** A window that is built and never shown. */
final class HiddenWindow extends App {
    HiddenWindow() {
        dialog("Licence", false, new JLabel(PATCHED ? "Expired" : "Valid")).pack();
        show(button("Run", say("Ran")), status);
    }
}
