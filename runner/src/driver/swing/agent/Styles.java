package patchwalk.agent;

import java.awt.Component;
import java.util.Set;
import java.util.TreeSet;
import javax.swing.text.Document;
import javax.swing.text.Element;
import javax.swing.text.JTextComponent;
import javax.swing.text.StyleConstants;
import javax.swing.text.StyledDocument;

/** The colours and fonts of a styled text, in which each word may have its own. */
final class Styles {
    private Styles() {}

    /** Gives a text pane all that occur in it, and not where: a log's words move as its times and paths vary. */
    static void describe(Node node, Component component) {
        Document document = component instanceof JTextComponent ? ((JTextComponent) component).getDocument() : null;
        if (!(document instanceof StyledDocument)) {
            return;
        }
        StyledDocument styled = (StyledDocument) document;
        Set<String> colours = new TreeSet<>();
        Set<String> fonts = new TreeSet<>();
        for (int offset = 0; offset < Math.min(styled.getLength(), Texts.LIMIT); ) {
            Element run = styled.getCharacterElement(offset);
            boolean coloured = run.getAttributes().getAttribute(StyleConstants.Foreground) != null;
            colours.add(Texts.of(coloured ? styled.getForeground(run.getAttributes()) : component.getForeground()));
            fonts.add(Texts.of(styled.getFont(run.getAttributes())));
            offset = Math.max(offset + 1, run.getEndOffset());
        }
        node.set("foreground", String.join(" and ", colours)).set("font", String.join(" and ", fonts));
    }
}
