import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.UUID;
import javax.swing.*;

/** A clock, a random token and a gauge. The patch names those whose label also has a real change. */
final class VolatileText extends App {
    private final JLabel clock = new JLabel();
    private final JLabel token = new JLabel();
    private final JLabel gauge = new JLabel();

    VolatileText() {
        refresh();
        show(clock, button("Refresh", this::refresh), token, new JCheckBox("Remember"), gauge);
    }

    private void refresh() {
        String time = LocalTime.now().format(DateTimeFormatter.ofPattern("HH:mm:ss.SSS"));
        clock.setText((PATCH.contains("clock") ? "Failed at " : "Saved at ") + time);
        token.setText("Session " + UUID.randomUUID() + (PATCH.contains("token") ? " is closed" : " is open"));
        gauge.setText("Memory: " + Math.floorMod(System.nanoTime() / 1000, 9973) + (PATCH.contains("gauge") ? " kB used" : " kB free"));
    }
}
