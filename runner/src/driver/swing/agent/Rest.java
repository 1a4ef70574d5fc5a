package patchwalk.agent;

import java.util.StringJoiner;
import java.util.function.IntFunction;

/** The texts of the members that are past a reading limit, a line each. */
final class Rest {
    /** Of more texts than this, the first and the last are read, since totals stand at the end. */
    static final int MAX_TEXTS = 4000;
    private static final int LONGEST_LINE = 400;

    private Rest() {}

    /** Gives {@code node} the lines from {@code first} up to {@code end}, or at most {@code most} of them. */
    static Node add(Node node, int first, int end, int most, IntFunction<String> reader) {
        StringJoiner lines = new StringJoiner("\n");
        int count = Math.min(end - first, most);
        for (int read = 0; read < count; read++) {
            int index = read < count - most / 10 ? first + read : end - count + read;
            String line = Texts.bounded(Texts.orEmpty(Guard.get(() -> reader.apply(index), ""))).replace('\n', ' ');
            boolean isLong = line.length() > LONGEST_LINE;
            lines.add(isLong ? line.substring(0, LONGEST_LINE) + "\u2026 #" + Integer.toHexString(line.hashCode()) : line);
        }
        if (count > 0) {
            node.properties.put("rest", lines.toString());
        }
        return node;
    }
}
