/** The main window is wrong only while a modal dialog is the active one. */
final class InactiveWindow extends App {
    InactiveWindow() {
        show(button("Zoom", this::zoom), status);
    }

    private void zoom() {
        dialog("Zoom", true, button("Preview", say(PATCHED ? "Too small" : "Enlarged")), closer("OK")).setVisible(true);
        status.setText("Ready");
    }
}
