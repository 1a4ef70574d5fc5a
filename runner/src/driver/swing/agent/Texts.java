package patchwalk.agent;

import java.awt.Color;
import java.awt.Component;
import java.awt.Container;
import java.awt.Font;
import java.util.Collections;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.swing.AbstractButton;
import javax.swing.Icon;
import javax.swing.ImageIcon;
import javax.swing.JLabel;
import javax.swing.JPasswordField;
import javax.swing.KeyStroke;
import javax.swing.text.BadLocationException;
import javax.swing.text.Document;
import javax.swing.text.JTextComponent;

/** Turns what widgets hold into the words that a person reads. */
final class Texts {
    static final int LIMIT = 4000;
    private static final Pattern UNSEEN = Pattern.compile("(?is)<(head|style|script)\\b.*?</\\1>|<!--.*?-->");
    private static final Pattern BREAK = Pattern.compile("(?i)</?(br|p|div|li|tr|td|th|h\\d|hr)\\b[^>]*>");
    private static final Pattern TAG = Pattern.compile("</?[a-zA-Z!][^>]*>");
    private static final Pattern SPACE = Pattern.compile("[\\s\\u00a0]+");
    private static final Pattern CHARACTER = Pattern.compile("&#(\\d{1,5});");
    private static final Pattern ADDRESS = Pattern.compile("(?<=[\\w;])@[0-9a-f]{5,8}(?![\\w-]|\\.\\w)");
    private static final Pattern PICTURE = Pattern.compile("(?i)([^/\\\\!:]+\\.(png|gif|jpe?g|svg|bmp|ico))$");

    private Texts() {}

    static String plain(String text) {
        if (text == null || !text.regionMatches(true, 0, "<html", 0, 5)) {
            return text;
        }
        String words = TAG.matcher(BREAK.matcher(UNSEEN.matcher(text).replaceAll("")).replaceAll(" ")).replaceAll("");
        StringBuffer decoded = new StringBuffer();
        Matcher character = CHARACTER.matcher(words);
        while (character.find()) {
            char[] value = Character.toChars(Integer.parseInt(character.group(1)));
            character.appendReplacement(decoded, Matcher.quoteReplacement(new String(value)));
        }
        words = character.appendTail(decoded).toString().replace("&nbsp;", " ").replace("&lt;", "<")
                .replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&");
        return SPACE.matcher(words).replaceAll(" ").trim();
    }

    /** Drops object addresses and cuts long text. */
    static String bounded(String text) {
        String whole = text.indexOf('@') < 0 ? text : ADDRESS.matcher(text).replaceAll("");
        return whole.length() <= LIMIT
                ? whole
                : whole.substring(0, LIMIT) + "\u2026 #" + Integer.toHexString(whole.hashCode());
    }

    static String dots(int count) {
        return String.join("", Collections.nCopies(count, "\u2022"));
    }

    static String of(JTextComponent component) throws BadLocationException {
        Document document = component.getDocument();
        int length = document.getLength();
        if (component instanceof JPasswordField && ((JPasswordField) component).echoCharIsSet()) {
            return dots(length);
        }
        String text = document.getText(0, length);
        return document instanceof javax.swing.text.html.HTMLDocument ? text.trim() : text;
    }

    static String of(Icon icon) {
        String description = icon instanceof ImageIcon ? ((ImageIcon) icon).getDescription() : null;
        Matcher file = PICTURE.matcher(description == null ? "" : description);
        return file.find() ? file.group(1) : null;
    }

    static String of(KeyStroke stroke) {
        return stroke == null ? null : stroke.toString().replace("pressed ", "").replace(' ', '+');
    }

    static String of(Color color) {
        return color == null ? null : "#" + Integer.toHexString(color.getRGB() | 0xff000000).substring(2);
    }

    static String of(Font font) {
        if (font == null) {
            return null;
        }
        return font.getName() + (font.isBold() ? " bold" : "") + (font.isItalic() ? " italic " : " ") + font.getSize();
    }

    /** The words in a renderer or a tab's header, or null if nothing in it holds text. */
    static String shownBy(Component component) {
        if (component instanceof JLabel) {
            return orEmpty(plain(((JLabel) component).getText()));
        } else if (component instanceof AbstractButton) {
            return orEmpty(plain(((AbstractButton) component).getText()));
        } else if (component instanceof JTextComponent) {
            return Guard.get(() -> of((JTextComponent) component), null);
        } else if (!(component instanceof Container)) {
            return null;
        }
        String words = null;
        for (Component child : ((Container) component).getComponents()) {
            String part = child.isVisible() ? shownBy(child) : null;
            if (part != null) {
                words = words == null ? part : (words + " " + part).trim();
            }
        }
        return words;
    }

    static String orEmpty(String text) {
        return text == null ? "" : text;
    }
}
