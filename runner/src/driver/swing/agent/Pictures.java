package patchwalk.agent;

import java.awt.AlphaComposite;
import java.awt.Component;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Image;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.Toolkit;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.awt.image.ImageObserver;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import javax.swing.Icon;
import javax.swing.ImageIcon;
import javax.swing.JComponent;
import javax.swing.SwingUtilities;
import javax.swing.text.View;
import javax.swing.text.html.ImageView;

/** Paints icons and drawings off the screen, where no other window and no focus ring gets into them. */
final class Pictures {
    private static final boolean IS_OFF = System.getenv("PATCHWALK_NO_PIXELS") != null;
    private static final String UNKNOWN = "?";
    private static final String BLANK = Png.inBase64(sheet(1, 1));
    private static final int LARGEST_ICON = 96;
    private static final int LARGEST_DRAWING = 1280;
    /** A picture is halved until it fits. Once a launch has sent its share, far less fits. */
    private static final int MAX_LETTERS = 48_000;
    private static final int MAX_LETTERS_LATER = 4000;
    private static final int LETTERS_OF_A_LAUNCH = 600_000;
    private static final int MAX_IMAGES_IN_A_TEXT = 20;

    /** Of images, and of the platform's icons, which never change. */
    private static final Map<Object, String> STILLS = new WeakHashMap<>();
    private static final Map<Long, String> BY_PIXELS = new HashMap<>();
    private static int letters;

    private Pictures() {}

    /** Returns null if there is no icon. */
    static String of(Icon icon, Component owner) {
        if (icon == null || IS_OFF) {
            return null;
        } else if (icon.getClass() == ImageIcon.class) {
            return of(((ImageIcon) icon).getImage());
        }
        return Guard.get(() -> Classes.isOwn(icon.getClass())
                ? painted(icon, owner)
                : STILLS.computeIfAbsent(icon, unseen -> painted(icon, owner)), UNKNOWN);
    }

    private static String painted(Icon icon, Component owner) {
        BufferedImage sheet = sheet(icon.getIconWidth(), icon.getIconHeight());
        icon.paintIcon(owner, sheet.createGraphics(), 0, 0);
        return encoded(sheet, LARGEST_ICON);
    }

    private static String of(Image image) {
        if (IS_OFF) {
            return UNKNOWN;
        } else if (image == null) {
            return BLANK;
        }
        int state = Toolkit.getDefaultToolkit().checkImage(image, -1, -1, null);
        // An image that is not whole is still loading, or is an animation.
        if ((state & ImageObserver.ALLBITS) == 0) {
            return (state & ImageObserver.ERROR) == 0 ? UNKNOWN : BLANK;
        }
        // The application may draw into a buffer at any time.
        return image instanceof BufferedImage ? drawn(image) : STILLS.computeIfAbsent(image, unseen -> drawn(image));
    }

    private static String drawn(Image image) {
        BufferedImage sheet = sheet(image.getWidth(null), image.getHeight(null));
        sheet.createGraphics().drawImage(image, 0, 0, null);
        return encoded(sheet, LARGEST_ICON);
    }

    /** What a component paints itself, without its children and its plain background. */
    static String ofDrawing(Component component) {
        return IS_OFF || !component.isShowing() ? UNKNOWN : Guard.get(() -> {
            BufferedImage sheet = sheet(component.getWidth(), component.getHeight());
            Graphics2D graphics = sheet.createGraphics();
            graphics.setClip(0, 0, sheet.getWidth(), sheet.getHeight());
            graphics.setColor(component.getForeground());
            graphics.setBackground(component.getBackground());
            graphics.setFont(component.getFont());
            paint(component, graphics.create());
            graphics.setComposite(AlphaComposite.Clear);
            eraseChildren(component, component, graphics);
            int[] pixels = pixelsOf(sheet);
            int background = component.getBackground().getRGB();
            for (int index = 0; index < pixels.length; index++) {
                pixels[index] = pixels[index] == background ? 0 : pixels[index];
            }
            return encoded(sheet, LARGEST_DRAWING);
        }, UNKNOWN);
    }

    private static void paint(Component component, Graphics graphics) throws ReflectiveOperationException {
        for (Class<?> level = component.getClass(); Classes.isOwn(level); level = level.getSuperclass()) {
            Class<?> type = level;
            Method own = Guard.get(() -> type.getDeclaredMethod("paintComponent", Graphics.class), null);
            if (own != null && component instanceof JComponent && !Classes.declares(component, "paint")) {
                own.setAccessible(true);
                own.invoke(component, graphics);
                return;
            }
        }
        // Unlike painting, printing does not go through the screen's buffer.
        component.print(graphics);
    }

    private static void eraseChildren(Component parent, Component base, Graphics2D graphics) {
        for (Component child : Components.children(parent)) {
            if (child.isVisible() && (child.isOpaque() || Components.children(child).length == 0)) {
                graphics.fill(SwingUtilities.convertRectangle(child, new Rectangle(child.getSize()), base));
            } else if (child.isVisible()) {
                eraseChildren(child, base, graphics);
            }
        }
    }

    /** Gives a widget that shows HTML a child for each of its images. */
    static void addImages(Node node, View view) {
        if (view instanceof ImageView && node.children.size() < MAX_IMAGES_IN_A_TEXT) {
            ImageView image = (ImageView) view;
            node.add(new Node("image", node.component).set("name", image.getAltText()).picture(of(image.getImage())));
        }
        for (int index = 0; view != null && index < view.getViewCount(); index++) {
            addImages(node, view.getView(index));
        }
    }

    private static BufferedImage sheet(int width, int height) {
        return new BufferedImage(fitted(width), fitted(height), BufferedImage.TYPE_INT_ARGB);
    }

    private static int fitted(int size) {
        return Math.max(1, Math.min(size, LARGEST_DRAWING));
    }

    private static int[] pixelsOf(BufferedImage sheet) {
        return ((DataBufferInt) sheet.getRaster().getDataBuffer()).getData();
    }

    private static String encoded(BufferedImage sheet, int largest) {
        long hash = sheet.getWidth();
        for (int pixel : pixelsOf(sheet)) {
            hash = Long.rotateLeft(hash ^ pixel, 23) * 0x9e3779b97f4a7c15L + 1;
        }
        return BY_PIXELS.computeIfAbsent(hash, unseen -> {
            int most = letters < LETTERS_OF_A_LAUNCH ? MAX_LETTERS : MAX_LETTERS_LATER;
            for (BufferedImage small = sheet; ; small = halved(small)) {
                String file = Math.max(small.getWidth(), small.getHeight()) > largest ? null : Png.inBase64(small);
                if (file != null && file.length() <= most) {
                    letters += file.length();
                    return file;
                }
            }
        });
    }

    private static BufferedImage halved(BufferedImage large) {
        BufferedImage small = sheet(large.getWidth() / 2, large.getHeight() / 2);
        Graphics2D graphics = small.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
        graphics.drawImage(large, 0, 0, small.getWidth(), small.getHeight(), null);
        return small;
    }
}
