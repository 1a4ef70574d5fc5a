import javax.swing.*;

/** A message that fades after four seconds. */
final class Fading extends App {
    Fading() {
        Timer fade = new Timer(4000, event -> status.setText("Faded"));
        fade.setRepeats(false);
        show(button("Save", () -> {
            status.setText("Saved");
            fade.restart();
        }), button("Idle", () -> {}), status);
    }
}
