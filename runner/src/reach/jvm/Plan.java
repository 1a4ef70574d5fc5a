package java.patchwalk;

import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What the runner wants marked. Its first line has the file of marks and the slot for being ready. Then come, with tabs
 * between, {@code file ARCHIVE MEMBER READ UNPROBED}, and for each of its methods {@code method CLASS SIGNATURE SLOT}.
 */
final class Plan {
    final String marks;
    final int ready;
    /** By their names in an archive. */
    final Map<String, List<Target>> members = new HashMap<>();
    final Map<String, List<Target>> classes = new HashMap<>();

    /** A changed file. */
    static final class Target {
        final String archive;
        final int read;
        final int unprobed;
        /** The slots, by name and descriptor. */
        final Map<String, Integer> methods = new HashMap<>();

        Target(String[] words) {
            archive = words[1];
            read = Integer.parseInt(words[3]);
            unprobed = Integer.parseInt(words[4]);
        }

        boolean isIn(String place) {
            return place.equals(archive) || place.contains("/".concat(archive));
        }
    }

    Plan(String list) throws IOException {
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(new FileInputStream(list), "UTF-8"))) {
            String[] words = lines.readLine().split("\t");
            marks = words[0];
            ready = Integer.parseInt(words[1]);
            Target target = null;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                words = line.split("\t");
                if (words[0].equals("file") && words.length == 5) {
                    target = new Target(words);
                    if (!words[2].isEmpty()) {
                        add(members, words[2], target);
                    }
                } else if (words[0].equals("method") && words.length == 4 && target != null) {
                    add(classes, words[1], target);
                    target.methods.put(words[2], Integer.valueOf(words[3]));
                }
            }
        }
    }

    private static void add(Map<String, List<Target>> all, String name, Target target) {
        // A first lambda would slow the start of the JVM.
        if (!all.containsKey(name)) {
            all.put(name, new ArrayList<>());
        }
        if (!all.get(name).contains(target)) {
            all.get(name).add(target);
        }
    }
}
