import java.awt.Component;
import javax.swing.*;

/** With the patch, a context menu opens away from the pointer. */
final class ContextMenu extends App {
    @SuppressWarnings("serial")
    ContextMenu() {
        JPopupMenu menu = new JPopupMenu() {
            @Override
            public void show(Component invoker, int x, int y) {
                super.show(invoker, PATCHED ? x + 50 : x, y);
            }
        };
        JButton open = button("Open", say("Opened"));
        open.setComponentPopupMenu(holding(menu, item("Inspect", say("Inspected"))));
        show(open, status);
    }
}
