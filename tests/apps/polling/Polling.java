import javax.swing.*;

/** With the patch, the status line follows a choice by polling it. */
final class Polling extends App {
    private String choice = "Ready";

    Polling() {
        if (PATCHED) {
            new Timer(900, event -> status.setText(choice)).start();
        }
        show(button("Choose", PATCHED ? () -> choice = "Chosen" : say("Chosen")), status);
    }
}
