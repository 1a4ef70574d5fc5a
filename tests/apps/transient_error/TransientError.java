/** The status is wrong while a dialog is open, and right again before any system-interaction event can follow. */
final class TransientError extends App {
    TransientError() {
        show(button("About", this::about), button("Run", say("Ran")), button("Stop", say("Stopped")), status);
    }

    private void about() {
        status.setText(PATCHED ? "Failed" : "Waiting");
        dialog("About", true, closer("OK")).setVisible(true);
        status.setText("Ready");
    }
}
