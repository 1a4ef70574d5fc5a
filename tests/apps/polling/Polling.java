import java.util.concurrent.locks.LockSupport;
import javax.swing.*;

/** With the patch, the status line follows a choice by polling it. */
final class Polling extends App {
    private volatile String choice = "Ready";

    Polling() {
        if (PATCHED) {
            new Thread(this::poll).start();
        }
        show(button("Choose", PATCHED ? () -> choice = "Chosen" : say("Chosen")), status);
    }

    private void poll() {
        while (true) {
            String seen = choice;
            SwingUtilities.invokeLater(() -> status.setText(seen));
            LockSupport.parkNanos(1_700_000_000L);
        }
    }
}
