package tool;

/** In a named module, which reads no other of its own accord. */
public final class Tool {
    private Tool() {}

    static String convert() {
        return "convert, new";
    }

    public static void main(String[] words) {
        System.out.print(convert().isEmpty() ? "" : "Converted ");
    }
}
