package patchwalk.agent;

import java.awt.Color;
import java.awt.FileDialog;
import java.io.File;
import java.util.Arrays;
import java.util.Collections;
import javax.swing.JColorChooser;
import javax.swing.JFileChooser;

/** Reads the platform's choosers as single widgets, because their insides are not the application's. */
final class Choosers {
    private static final Color PICKED = new Color(0x3366cc);

    private Choosers() {}

    static Node read(JFileChooser chooser) {
        Node node = new Node("file-chooser", chooser).onSteps("choose-file", name -> Arrays.asList(() -> {
            File file = new File(chooser.getCurrentDirectory(), name);
            if (chooser.isMultiSelectionEnabled()) {
                chooser.setSelectedFiles(new File[] {file});
            }
            chooser.setSelectedFile(file);
        }, chooser::approveSelection));
        if (chooser.getAccessory() != null) {
            ComponentReader.read(chooser.getAccessory(), chooser, node.children);
        }
        return node;
    }

    static Node read(FileDialog dialog) {
        return new Node("file-chooser", dialog).onSteps("choose-file", name -> Collections.singletonList(() -> {
            File directory = new File(Texts.orEmpty(dialog.getDirectory())).getAbsoluteFile();
            dialog.setDirectory(directory + File.separator);
            dialog.setFile(name);
            Internals.call(dialog, "setFiles", (Object) new File[] {new File(directory, name)});
            dialog.setVisible(false);
        }));
    }

    static void cancel(FileDialog dialog) {
        dialog.setFile(null);
        dialog.setVisible(false);
    }

    static Node read(JColorChooser chooser) {
        return new Node("canvas", chooser)
                .read("text", () -> Texts.of(chooser.getColor()))
                .on("select", () -> chooser.setColor(PICKED));
    }
}
