import javax.swing.*;

/** One difference for each thing that tells the oracles apart. Each value says where it is. */
final class Scopes extends App {
    Scopes() {
        JLabel active = new JLabel("active");
        JLabel inactive = new JLabel("inactive");
        JLabel hidden = new JLabel("hidden");
        dialog("Hidden", false, hidden).pack();
        JDialog palette = dialog("Palette", false, inactive);
        palette.setDefaultCloseOperation(WindowConstants.DO_NOTHING_ON_CLOSE);
        palette.setFocusableWindowState(false);

        JButton own = new JButton("Own");
        own.setToolTipText("own");
        doing(own, () -> own.setToolTipText(PATCHED ? "own, wrong" : "own"));
        JPanel shelf = holding(new JPanel(null), status);
        status.setBounds(0, 0, PATCHED ? 150 : 100, 20);
        show(own, spoiler("Active", active), active, spoiler("Inactive", inactive), spoiler("Hidden", hidden),
                button("About", this::about), shelf);
        palette.setVisible(true);
    }

    private static JButton spoiler(String name, JLabel label) {
        String right = label.getText();
        return button(name, () -> label.setText(right + (PATCHED ? ", wrong" : ", right")));
    }

    private void about() {
        dialog("About", true, new JLabel(PATCHED ? "passing, wrong" : "passing"), closer("OK")).setVisible(true);
    }
}
