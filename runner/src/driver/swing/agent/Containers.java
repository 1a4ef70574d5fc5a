package patchwalk.agent;

import java.awt.Component;
import java.util.Map;
import java.util.WeakHashMap;
import javax.swing.AbstractButton;
import javax.swing.JComponent;
import javax.swing.JInternalFrame;
import javax.swing.JMenuBar;
import javax.swing.JTabbedPane;
import javax.swing.JToolBar;
import javax.swing.border.Border;
import javax.swing.border.CompoundBorder;
import javax.swing.border.TitledBorder;

/** Reads the containers that mean something to a person. */
final class Containers {
    private static final Map<Component, Object> TAB_KEYS = new WeakHashMap<>();

    private Containers() {}

    /** Returns null for one that only arranges its children. */
    static Node read(Component component) {
        if (component instanceof JTabbedPane) {
            return readTabs((JTabbedPane) component);
        } else if (component instanceof JInternalFrame) {
            return readInternalFrame((JInternalFrame) component);
        } else if (component instanceof JInternalFrame.JDesktopIcon) {
            JInternalFrame frame = ((JInternalFrame.JDesktopIcon) component).getInternalFrame();
            return new Node("button", component).set("name", frame.getTitle())
                    .on("click", () -> frame.getDesktopPane().getDesktopManager().deiconifyFrame(frame));
        } else if (component instanceof JMenuBar) {
            return withChildren(new Node("menu-bar", component));
        } else if (component instanceof JToolBar) {
            return withChildren(new Node("tool-bar", component));
        }
        String title = component instanceof JComponent ? title(((JComponent) component).getBorder()) : null;
        boolean leaf = Components.children(component).length == 0;
        boolean listens = Listeners.takesMouse(component);
        boolean answersMouse = listens || Listeners.hasPopupMenu(component);
        if (leaf ? Canvases.isPainted(component) || answersMouse : Canvases.isEditor(component)) {
            return withChildren(Canvases.read(component).set("name", title));
        }
        boolean painted = Canvases.isPainted(component);
        if (title == null && !answersMouse && !painted && (leaf || !Classes.isOwn(Classes.stableName(component)))) {
            return null;
        }
        Node group = new Node("group", component).set("name", title);
        group.picture(painted ? Pictures.ofDrawing(component) : null);
        if (listens) {
            group.on("click", () -> Input.click(component));
            Input.offerExtraClicks(group, component, () -> Input.whole(component), false);
        }
        return withChildren(group);
    }

    private static Node withChildren(Node node) {
        ComponentReader.readChildren(node.component, node.component, node.children);
        return node;
    }

    private static String title(Border border) {
        if (border instanceof CompoundBorder) {
            String outer = title(((CompoundBorder) border).getOutsideBorder());
            return outer != null ? outer : title(((CompoundBorder) border).getInsideBorder());
        }
        return border instanceof TitledBorder ? Texts.plain(((TitledBorder) border).getTitle()) : null;
    }

    private static Node readInternalFrame(JInternalFrame frame) {
        Node node = new Node("group", frame).set("name", frame.getTitle());
        if (frame.isClosable()) {
            node.on("close", frame::doDefaultCloseAction);
        }
        ComponentReader.read(frame.getRootPane(), frame, node.children);
        return node;
    }

    private static Node readTabs(JTabbedPane tabs) {
        Node node = new Node("tab-list", tabs);
        for (int index = 0; index < tabs.getTabCount(); index++) {
            node.add(readTab(tabs, index));
            Component header = tabs.getTabComponentAt(index);
            if (Components.find(header, AbstractButton.class::isInstance) != null) {
                ComponentReader.read(header, tabs, node.children);
            }
        }
        return node;
    }

    private static Node readTab(JTabbedPane tabs, int index) {
        boolean selected = index == tabs.getSelectedIndex();
        String title = Texts.orEmpty(Texts.plain(tabs.getTitleAt(index)));
        Node tab = new Node("tab", tabs)
                .set("name", title.isEmpty() ? Texts.shownBy(tabs.getTabComponentAt(index)) : title)
                .read("tooltip", () -> Texts.plain(tabs.getToolTipTextAt(index)))
                .icon(() -> tabs.getIconAt(index))
                .set("enabled", tabs.isEnabled() && tabs.isEnabledAt(index))
                .set("selected", selected)
                .set("index", index)
                .on("select", () -> {
                    if (index < tabs.getTabCount()) {
                        tabs.setSelectedIndex(index);
                    }
                });
        if (selected) {
            Input.offerExtraClicks(tab, tabs, () -> tabs.getBoundsAt(index), false);
        }
        Component page = tabs.getComponentAt(index);
        if (page == null) {
            return tab;
        }
        if (selected) {
            ComponentReader.read(page, tabs, tab.children);
        }
        // A page may be a widget with a caption of its own, so the tab's first caption is kept under another key.
        return tab.withOrigin(TAB_KEYS.computeIfAbsent(page, unseen -> new Object()));
    }
}
