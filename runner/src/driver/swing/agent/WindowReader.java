package patchwalk.agent;

import java.awt.Component;
import java.awt.Dialog;
import java.awt.FileDialog;
import java.awt.Frame;
import java.awt.Window;
import java.awt.event.WindowEvent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import javax.swing.JOptionPane;

/** Reads the windows. */
final class WindowReader {
    private static final Map<Window, Boolean> IS_MAIN = new WeakHashMap<>();
    private static String mainTitle;

    private WindowReader() {}

    static List<Node> readAll() {
        List<Node> nodes = new ArrayList<>();
        Window active = Guard.get(Windows::active, null);
        for (Window window : Guard.get(Windows::all, Collections.<Window>emptyList())) {
            Guard.run(() -> nodes.add(read(window).set("active", window == active)));
        }
        Room.forget();
        return nodes;
    }

    private static Node read(Window window) {
        String title = Windows.title(window);
        String firstTitle = Windows.titleWhenShown(window);
        Node node = new Node(role(window), window)
                .set("name", title)
                .set("origin", title.equals(firstTitle) ? null : firstTitle)
                .set("id", id(window))
                .set("class", Classes.stableName(window))
                .set("visible", window.isVisible())
                .set("enabled", window.isEnabled())
                .set("modal", Windows.isModal(window))
                .set("blocked", window.isVisible() && Windows.isBlocked(window));
        Looks.setBounds(node, window.getBounds());
        if (window.isVisible() && Windows.isDecorated(window)) {
            node.on("close", () -> close(window));
        }
        Sizes.describe(node, window);
        if (window instanceof FileDialog) {
            return node.add(Choosers.read((FileDialog) window));
        }
        if (window instanceof Frame && ((Frame) window).getMenuBar() != null) {
            node.add(AwtMenus.read(((Frame) window).getMenuBar(), (Frame) window));
        }
        Guard.run(() -> Paging.offer(node, window));
        AwtMenus.noticePopupOf(window);
        ComponentReader.readChildren(window, window, node.children);
        if (window.getComponentCount() == 0 && Canvases.isPainted(window)) {
            node.add(Canvases.read(window));
        }
        if (Menus.anyOpenIn(window)) {
            node.on("dismiss", Menus::closeAll);
            Menus.freeStandingIn(window).forEach(popup -> node.add(Menus.read(popup, window)));
            AwtMenus.readPopupIn(window, node.children);
        }
        return node;
    }

    private static String role(Window window) {
        if (!(window instanceof Dialog)) {
            return "window";
        }
        Component pane = Components.find(window, JOptionPane.class::isInstance);
        return pane != null && ((JOptionPane) pane).getMessageType() == JOptionPane.ERROR_MESSAGE ? "alert" : "dialog";
    }

    private static String id(Window window) {
        if (!(window instanceof Frame)) {
            return null;
        }
        if (Classes.isOwn(Classes.stableName(window))) {
            return Classes.stableName(window);
        }
        if (window.isVisible() && Windows.isDecorated(window) && !IS_MAIN.containsKey(window)) {
            if (mainTitle == null) {
                mainTitle = Windows.title(window);
            }
            IS_MAIN.put(window, mainTitle.equals(Windows.title(window)));
        }
        return IS_MAIN.getOrDefault(window, false) ? "main" : null;
    }

    private static void close(Window window) {
        if (window instanceof FileDialog) {
            Choosers.cancel((FileDialog) window);
        } else {
            window.dispatchEvent(new WindowEvent(window, WindowEvent.WINDOW_CLOSING));
        }
    }
}
