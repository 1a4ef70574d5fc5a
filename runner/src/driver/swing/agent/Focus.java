package patchwalk.agent;

import java.awt.Button;
import java.awt.Component;
import java.awt.ItemSelectable;
import java.awt.TextComponent;
import java.awt.Window;
import javax.swing.AbstractButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JList;
import javax.swing.JMenuItem;
import javax.swing.JSlider;
import javax.swing.JTable;
import javax.swing.JTree;
import javax.swing.text.JTextComponent;

/** Does for the keyboard focus what a window manager would. */
final class Focus {
    private Focus() {}

    /** Gives the focus to the front window if that lacks it, and says whether it tried. */
    static boolean restore() {
        Window front = Windows.front();
        return !Menus.anyOpen() && front != null && giveTo(front);
    }

    static boolean giveTo(Window window) {
        if (window.isFocused() || !window.isFocusableWindow()) {
            return false;
        }
        Component owner = window.getMostRecentFocusOwner();
        (owner != null && owner.isShowing() && owner.isEnabled() ? owner : window).requestFocus();
        return true;
    }

    static boolean isTakenByClick(Component component) {
        if (component instanceof JComponent && !((JComponent) component).isRequestFocusEnabled()) {
            return false;
        }
        boolean control = component instanceof AbstractButton || component instanceof JTextComponent
                || component instanceof JComboBox || component instanceof JList || component instanceof JTree
                || component instanceof JTable || component instanceof JSlider;
        boolean awtControl = component instanceof Button || component instanceof TextComponent
                || component instanceof ItemSelectable && !(component instanceof JComponent);
        return component.isFocusable() && !(component instanceof JMenuItem) && (control || awtControl);
    }
}
