package patchwalk.agent;

import java.awt.Color;
import java.awt.FileDialog;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import javax.swing.JColorChooser;
import javax.swing.JFileChooser;

/** Reads the platform's choosers as single widgets, because their insides are not the application's. */
final class Choosers {
    private static final Color PICKED = new Color(0x3366cc);
    private static final File HOME = new File(System.getenv("HOME"));
    private static final List<String> DOCUMENTS = documents();

    private Choosers() {}

    private static List<String> documents() {
        String names = System.getenv("PATCHWALK_DOCUMENTS");
        return names == null ? Collections.emptyList() : Arrays.asList(names.split("/"));
    }

    static Node read(JFileChooser chooser) {
        Node node = new Node("file-chooser", chooser).onSteps("choose-file", name -> Arrays.asList(() -> {
            File file = new File(HOME, name);
            if (chooser.getFileSelectionMode() == JFileChooser.DIRECTORIES_ONLY) {
                file.mkdir();
            }
            if (chooser.isMultiSelectionEnabled()) {
                chooser.setSelectedFiles(new File[] {file});
            }
            chooser.setSelectedFile(file);
        }, chooser::approveSelection));
        node.read("sample", () -> answer(chooser));
        if (chooser.getAccessory() != null) {
            ComponentReader.read(chooser.getAccessory(), chooser, node.children);
        }
        return node;
    }

    /** A document that the chooser takes, or a new name to save under. With none, the answer is "sample". */
    private static String answer(JFileChooser chooser) {
        if (chooser.getFileSelectionMode() == JFileChooser.DIRECTORIES_ONLY) {
            return "folder";
        }
        boolean saves = chooser.getDialogType() == JFileChooser.SAVE_DIALOG
                || Texts.orEmpty(chooser.getApproveButtonText()).matches("(?i)(save|export).*");
        List<String> names = new ArrayList<>(saves ? Collections.singletonList("sample") : Collections.emptyList());
        for (String document : DOCUMENTS) {
            names.add(saves ? "sample" + document.replaceFirst("^[^.]*", "") : document);
        }
        return names.stream().filter(name -> chooser.accept(new File(HOME, name))).findFirst().orElse(null);
    }

    static Node read(FileDialog dialog) {
        boolean opens = dialog.getMode() == FileDialog.LOAD && !DOCUMENTS.isEmpty();
        Node node = new Node("file-chooser", dialog).set("sample", opens ? DOCUMENTS.get(0) : null);
        return node.onSteps("choose-file", name -> Collections.singletonList(() -> {
            dialog.setDirectory(HOME + File.separator);
            dialog.setFile(name);
            Internals.call(dialog, "setFiles", (Object) new File[] {new File(HOME, name)});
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
