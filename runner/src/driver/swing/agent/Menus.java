package patchwalk.agent;

import java.awt.Component;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Window;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import javax.swing.JCheckBoxMenuItem;
import javax.swing.JLayeredPane;
import javax.swing.JMenu;
import javax.swing.JMenuBar;
import javax.swing.JMenuItem;
import javax.swing.JPopupMenu;
import javax.swing.JRadioButtonMenuItem;
import javax.swing.MenuElement;
import javax.swing.MenuSelectionManager;
import javax.swing.RootPaneContainer;
import javax.swing.SwingUtilities;
import javax.swing.plaf.basic.ComboPopup;

/** Swing's menus, and what is open of both toolkits' menus. */
final class Menus {
    private Menus() {}

    static Node read(JMenuItem item) {
        Node node;
        if (item instanceof JMenu) {
            JMenu menu = (JMenu) item;
            node = new Node("menu", menu).set("expanded", isOpen(menu));
            if (!isOpen(menu)) {
                node.on("click", () -> open(menu));
            }
            for (Component child : menu.getMenuComponents()) {
                ComponentReader.read(child, child.getParent(), node.children);
            }
        } else {
            boolean check = item instanceof JCheckBoxMenuItem;
            boolean radio = item instanceof JRadioButtonMenuItem;
            node = new Node(check ? "check-menu-item" : radio ? "radio-menu-item" : "menu-item", item)
                    .set("checked", (check || radio) && item.isSelected())
                    .read("shortcut", () -> Texts.of(item.getAccelerator()))
                    .onSteps("click", text -> Arrays.asList(Menus::closeAll, () -> item.doClick(0)));
            if (item.getAccelerator() != null && isInMenuBar(item)) {
                node.on("press-shortcut", () -> Gestures.press(Components.windowOf(item), item.getAccelerator()));
            }
        }
        return Controls.describeButton(node, item);
    }

    static Node read(JPopupMenu popup, Window window) {
        Node node = new Node("popup", popup).read("name", popup::getLabel);
        if (popup.getInvoker() != null) {
            node.set("origin", describeInvoker(popup.getInvoker()));
        }
        Point corner = SwingUtilities.convertPoint(popup, 0, 0, window);
        Looks.setBounds(node, new Rectangle(corner, popup.getSize()));
        ComponentReader.readChildren(popup, popup, node.children);
        return node;
    }

    static String describeInvoker(Component invoker) {
        String id = Looks.id(invoker);
        return id == null ? Classes.simpleName(invoker) : Classes.simpleName(invoker) + " " + id;
    }

    private static boolean isInMenuBar(Component step) {
        return step != null && (step instanceof JMenuBar || isInMenuBar(outward(step)));
    }

    private static boolean isOpen(JMenu menu) {
        return menu.isShowing() && menu.isPopupMenuVisible();
    }

    private static void open(JMenu menu) {
        if (menu.getMenuComponentCount() == 0 && Listeners.takesMouse(menu)) {
            Input.click(menu);
            return;
        }
        AwtMenus.closeAll();
        Deque<MenuElement> path = new ArrayDeque<>();
        path.add(menu.getPopupMenu());
        for (Component step = menu; step != null; step = outward(step)) {
            if (step instanceof MenuElement) {
                path.addFirst((MenuElement) step);
            }
        }
        MenuSelectionManager.defaultManager().setSelectedPath(path.toArray(new MenuElement[0]));
    }

    private static Component outward(Component step) {
        if (step instanceof JPopupMenu) {
            Component invoker = ((JPopupMenu) step).getInvoker();
            return invoker instanceof JMenu ? invoker : null;
        }
        return step instanceof JMenuBar || step instanceof Window ? null : step.getParent();
    }

    static void closeAll() {
        MenuSelectionManager.defaultManager().clearSelectedPath();
        showingPopups().forEach(popup -> popup.setVisible(false));
        AwtMenus.closeAll();
    }

    static boolean anyOpen() {
        return !showingPopups().isEmpty() || AwtMenus.openWindow() != null;
    }

    static boolean anyOpenIn(Window window) {
        return window != null && AwtMenus.openWindow() == window
                || showingPopups().stream().anyMatch(popup -> windowOf(popup) == window);
    }

    static boolean contain(Component component) {
        for (Component step = component; step != null; step = step.getParent()) {
            if (step instanceof JPopupMenu || step instanceof JMenuBar || step instanceof JMenu) {
                return true;
            }
        }
        return false;
    }

    /** The open menus of a window that do not hang from a menu of its tree. */
    static List<JPopupMenu> freeStandingIn(Window window) {
        List<JPopupMenu> popups = showingPopups();
        popups.removeIf(popup -> windowOf(popup) != window
                || popup.getInvoker() instanceof JMenu && popup.getInvoker().isShowing());
        return popups;
    }

    private static Window windowOf(JPopupMenu popup) {
        Window window = Components.windowOf(popup);
        return window != null && window.isShowing() ? window : Windows.front();
    }

    /** The selection path alone would miss a popup that has no invoker. */
    private static List<JPopupMenu> showingPopups() {
        List<JPopupMenu> popups = new ArrayList<>();
        for (MenuElement element : MenuSelectionManager.defaultManager().getSelectedPath()) {
            if (element instanceof JPopupMenu && ((JPopupMenu) element).isVisible()) {
                popups.add((JPopupMenu) element);
            }
        }
        for (Window window : Window.getWindows()) {
            if (!window.isShowing() || !(window instanceof RootPaneContainer)) {
                continue;
            }
            JLayeredPane layers = ((RootPaneContainer) window).getLayeredPane();
            for (Component layer : layers.getComponents()) {
                if (Windows.isCarrier(window) || layers.getLayer(layer) == JLayeredPane.POPUP_LAYER) {
                    Component popup = Components.find(layer, JPopupMenu.class::isInstance);
                    if (popup != null && popup.isShowing() && !popups.contains(popup)) {
                        popups.add((JPopupMenu) popup);
                    }
                }
            }
        }
        popups.removeIf(ComboPopup.class::isInstance);
        return popups;
    }
}
