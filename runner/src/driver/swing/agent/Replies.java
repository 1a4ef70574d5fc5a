package patchwalk.agent;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Writes replies as JSON, sending each distinct subtree only once. */
final class Replies {
    private final Map<String, Integer> numbers = new HashMap<>();

    /** Of a step, {@code moments} are those at which its input, its settling and its reading began. */
    String snapshot(List<Node> windows, long[] moments) {
        StringJoiner fresh = array();
        String roots = numberAll(windows, fresh);
        StringJoiner spent = array();
        for (int index = 0; index < moments.length; index++) {
            long end = index + 1 < moments.length ? moments[index + 1] : System.nanoTime();
            spent.add(Long.toString(Math.max(0, end - moments[index]) / 1000));
        }
        return "{\"nodes\":" + fresh + ",\"windows\":" + roots + ",\"exceptions\":" + exceptions()
                + ",\"spent\":" + spent + "}";
    }

    String refused() {
        return "{\"refused\":true}";
    }

    String hung(String stack) {
        return "{\"exceptions\":" + exceptions() + ",\"hung\":" + quote(stack) + "}";
    }

    private String numberAll(List<Node> nodes, StringJoiner fresh) {
        StringJoiner list = array();
        for (Node node : nodes) {
            list.add(Integer.toString(number(node, fresh)));
        }
        return list.toString();
    }

    private int number(Node node, StringJoiner fresh) {
        StringJoiner actions = array();
        node.actions.keySet().forEach(action -> actions.add(quote(action)));
        String body = quote(node.role) + "," + object(node.properties) + "," + actions + ","
                + numberAll(node.children, fresh);
        Integer number = numbers.get(body);
        if (number == null) {
            number = numbers.size();
            numbers.put(body, number);
            fresh.add("[" + number + "," + body + "]");
        }
        return number;
    }

    private static String exceptions() {
        StringJoiner list = array();
        Uncaught.take().forEach(exception -> list.add(object(exception)));
        return list.toString();
    }

    private static StringJoiner array() {
        return new StringJoiner(",", "[", "]");
    }

    private static String object(Map<String, String> fields) {
        StringBuilder json = new StringBuilder(256).append('{');
        fields.forEach((key, value) -> {
            json.append(json.length() > 1 ? ",\"" : "\"").append(key).append("\":");
            appendQuoted(json, value);
        });
        return json.append('}').toString();
    }

    private static String quote(String text) {
        return appendQuoted(new StringBuilder(), text).toString();
    }

    private static StringBuilder appendQuoted(StringBuilder json, String text) {
        json.append('"');
        for (char c : text.toCharArray()) {
            if (c == '"' || c == '\\') {
                json.append('\\').append(c);
            } else if (c < ' ') {
                json.append(c < 0x10 ? "\\u000" : "\\u001").append(Character.forDigit(c & 0xf, 16));
            } else {
                json.append(c);
            }
        }
        return json.append('"');
    }
}
