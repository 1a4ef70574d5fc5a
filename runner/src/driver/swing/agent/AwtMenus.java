package patchwalk.agent;

import java.awt.CheckboxMenuItem;
import java.awt.Component;
import java.awt.Frame;
import java.awt.Menu;
import java.awt.MenuBar;
import java.awt.MenuComponent;
import java.awt.MenuContainer;
import java.awt.MenuItem;
import java.awt.PopupMenu;
import java.awt.Window;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/** AWT's menus. A program cannot open them, so the agent keeps track of which ones a person would have open. */
final class AwtMenus {
    private static final List<Menu> OPEN = new ArrayList<>();
    /** The context menu that the application was showing at the last reading. */
    private static PopupMenu popup;

    private AwtMenus() {}

    static Node read(MenuBar bar, Frame frame) {
        Node node = new Node("menu-bar", frame);
        for (int index = 0; index < bar.getMenuCount(); index++) {
            node.add(read(bar.getMenu(index), frame).set("index", index));
        }
        return node;
    }

    /** Notices a context menu that a component is showing. */
    static void noticePopupOf(Component component) {
        Object popups = Internals.get(component, "popups");
        if (popups instanceof Collection) {
            for (Object candidate : ((Collection<?>) popups).toArray()) {
                if (isShowing((PopupMenu) candidate)) {
                    popup = (PopupMenu) candidate;
                }
            }
        }
    }

    static void readPopupIn(Window window, List<Node> into) {
        if (isShowing(popup) && windowOf(popup) == window) {
            Node node = new Node("popup", window).set("origin", Menus.describeInvoker((Component) popup.getParent()));
            into.add(readItems(popup, window, node));
        }
    }

    private static boolean isShowing(PopupMenu menu) {
        return Boolean.TRUE.equals(Internals.call(Internals.get(menu, "peer"), "isVisible"));
    }

    private static Node read(MenuItem item, Window window) {
        Node node;
        if (item instanceof Menu) {
            boolean open = OPEN.contains(item) && openWindow() == window;
            node = readItems((Menu) item, window, new Node("menu", window).set("expanded", open));
            if (!open) {
                node.on("click", () -> open((Menu) item));
            }
        } else {
            boolean check = item instanceof CheckboxMenuItem;
            node = new Node(check ? "check-menu-item" : "menu-item", window)
                    .set("checked", check && ((CheckboxMenuItem) item).getState())
                    .set("shortcut", item.getShortcut() == null ? null : item.getShortcut().toString())
                    .on("click", () -> choose(item));
        }
        node.awtItem = item;
        String command = item.getActionCommand();
        return node.set("name", item.getLabel())
                .set("id", Objects.equals(command, item.getLabel()) ? null : command)
                .set("enabled", item.isEnabled())
                .set("class", Classes.stableName(item))
                .withOrigin(item);
    }

    private static Node readItems(Menu menu, Window window, Node node) {
        for (int index = 0; index < menu.getItemCount(); index++) {
            if (!"-".equals(menu.getItem(index).getLabel())) {
                node.add(read(menu.getItem(index), window).set("index", index));
            }
        }
        return node;
    }

    private static void open(Menu menu) {
        if (menu.getParent() instanceof MenuBar) {
            Menus.closeAll();
        }
        OPEN.clear();
        for (MenuContainer step = menu; step instanceof Menu; step = ((Menu) step).getParent()) {
            OPEN.add((Menu) step);
        }
    }

    private static void choose(MenuItem item) {
        closeAll();
        if (item instanceof CheckboxMenuItem) {
            CheckboxMenuItem check = (CheckboxMenuItem) item;
            check.setState(!check.getState());
            check.dispatchEvent(AwtControls.itemEvent(check, check.getLabel(), check.getState()));
        } else {
            item.dispatchEvent(AwtControls.actionEvent(item, item.getActionCommand()));
        }
    }

    static boolean isReachable(MenuItem item) {
        MenuContainer parent = item.getParent();
        return item.isEnabled()
                && (parent instanceof MenuBar || OPEN.contains(parent) || parent == popup && isShowing(popup));
    }

    static Window openWindow() {
        Window window = isShowing(popup) ? windowOf(popup) : OPEN.isEmpty() ? null : windowOf(OPEN.get(0));
        if (window == null || !Components.isReachable(window)) {
            OPEN.clear();
            return null;
        }
        return window;
    }

    private static Window windowOf(Menu menu) {
        MenuContainer step = menu;
        while (step instanceof MenuComponent) {
            step = ((MenuComponent) step).getParent();
        }
        return step instanceof Component ? Components.windowOf((Component) step) : null;
    }

    static void closeAll() {
        OPEN.clear();
        if (isShowing(popup)) {
            Object peer = Internals.get(popup, "peer");
            Internals.call(peer, "ungrabInput");
            Internals.call(peer, "hide");
        }
        popup = null;
    }
}
