/** A fault that takes four clicks in one order, with no sign of progress on the way. */
final class Combination extends App {
    private String clicks = "";

    Combination() {
        show(button("Left", () -> turn('L')), button("Right", () -> turn('R')), status);
    }

    private void turn(char direction) {
        clicks += direction;
        status.setText(PATCHED && clicks.endsWith("RLLR") ? "Jammed" : "Ready");
    }
}
