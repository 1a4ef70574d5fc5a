import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HexFormat;

/** Goes into a traced jar, and keeps the sites that have run in ~/.hits, one bit for each. */
public final class Hits {
    private static final BitSet SITES = new BitSet();

    private Hits() {}

    public static synchronized void hit(int site) {
        if (SITES.get(site)) {
            return;
        }
        SITES.set(site);
        try {
            String bits = HexFormat.of().formatHex(SITES.toByteArray());
            Files.writeString(Path.of(System.getenv("HOME"), ".hits"), "hits" + bits);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
