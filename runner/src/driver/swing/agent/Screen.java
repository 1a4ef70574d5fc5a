package patchwalk.agent;

import java.awt.AWTException;
import java.awt.Color;
import java.awt.Component;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Toolkit;
import java.awt.Window;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Screenshots, and where widgets are in them. An area is four numbers: left, top, width and height. */
final class Screen {
    private Screen() {}

    /** The area that has windows, and its picture, which is transparent between them. */
    static String photograph() throws AWTException {
        Toolkit toolkit = Toolkit.getDefaultToolkit();
        toolkit.sync();
        List<Rectangle> windows = Arrays.stream(Window.getWindows()).filter(Window::isShowing).map(Window::getBounds)
                .collect(Collectors.toList());
        Rectangle area = windows.stream().reduce(new Rectangle(0, 0, -1, -1), Rectangle::union)
                .intersection(new Rectangle(toolkit.getScreenSize()));
        BufferedImage screen = new Robot().createScreenCapture(area);
        BufferedImage picture = new BufferedImage(area.width, area.height, BufferedImage.TYPE_INT_ARGB);
        Graphics2D graphics = picture.createGraphics();
        graphics.setColor(Color.GRAY);
        graphics.translate(-area.x, -area.y);
        for (Rectangle window : windows) {
            graphics.setClip(window);
            graphics.drawImage(screen, area.x, area.y, null);
            // The display has no window manager, so nothing else would set a dialog off from what is behind it.
            graphics.drawRect(window.x, window.y, window.width - 1, window.height - 1);
        }
        return words(area) + " " + Png.inBase64(picture);
    }

    /** Empty for a widget that is not on the screen. A list's item gets the list's area. */
    static String locate(Node node) {
        if (node == null || !node.component.isShowing()) {
            return "";
        }
        Rectangle area = seenPart(node.component);
        return area.isEmpty() ? "" : words(area);
    }

    /** The path and the area of each widget that has a component of its own, as JSON. */
    static String areas(List<Node> windows) {
        StringJoiner areas = new StringJoiner(",", "[", "]");
        addAreas(windows, null, "", areas);
        return areas.toString();
    }

    private static void addAreas(List<Node> nodes, Component parent, String above, StringJoiner areas) {
        for (int index = 0; index < nodes.size(); index++) {
            Node node = nodes.get(index);
            String path = above + index;
            if (node.component != parent && node.component.isShowing()) {
                Rectangle area = seenPart(node.component);
                areas.add("{\"path\":[" + path + "],\"rect\":{\"x\":" + area.x + ",\"y\":" + area.y + ",\"width\":"
                        + Math.max(area.width, 0) + ",\"height\":" + Math.max(area.height, 0) + "}}");
            }
            addAreas(node.children, node.component, path + ",", areas);
        }
    }

    private static Rectangle seenPart(Component component) {
        Rectangle area = new Rectangle(component.getLocationOnScreen(), component.getSize());
        for (Component outer = component; !(outer instanceof Window); ) {
            outer = outer.getParent();
            area = area.intersection(new Rectangle(outer.getLocationOnScreen(), outer.getSize()));
        }
        return area;
    }

    private static String words(Rectangle area) {
        return area.x + " " + area.y + " " + area.width + " " + area.height;
    }
}
