import javax.swing.*;

/** The patch removes one label and adds one list item. */
final class Content extends App {
    Content() {
        JList<String> fruit = new JList<>((PATCHED ? "Apple Mango Pear" : "Apple Pear").split(" "));
        show(PATCHED ? new JPanel() : new JLabel("Prices include tax"), button("Order", say("Ordered")), fruit, status);
    }
}
