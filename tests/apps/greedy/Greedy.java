import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.swing.JLabel;
import javax.swing.Timer;

/** Each patch makes its button take all that it can get of one thing. */
final class Greedy extends App {
    private final List<byte[]> hoard = new ArrayList<>();

    Greedy() {
        show(button("Work", this::work), status);
    }

    private void work() {
        try {
            take();
            status.setText("Done");
        } catch (IOException | InterruptedException failure) {
            throw new UncheckedIOException(new IOException(failure.getMessage()));
        }
    }

    private void take() throws IOException, InterruptedException {
        byte[] mebibyte = new byte[1 << 20];
        Arrays.fill(mebibyte, (byte) 'x');
        if (PATCH.equals("output")) {
            for (int count = 0; count < 200; count++) {
                System.err.write(mebibyte);
            }
        } else if (PATCH.equals("windows")) {
            new Timer(200, event -> dialog("Offer", false, new JLabel("Buy now")).setVisible(true)).start();
        } else if (PATCH.equals("processes")) {
            new ProcessBuilder("sh", "-c", "for _ in $(seq 600); do sleep 3598 & done; wait").start().waitFor();
        } else if (PATCH.equals("memory")) {
            while (hoard.size() < 500) {
                hoard.add(mebibyte.clone());
            }
            Thread.sleep(Long.MAX_VALUE);
        } else if (PATCH.equals("disk")) {
            try (OutputStream file = new FileOutputStream("/tmp/spool")) {
                for (int count = 0; count < 600; count++) {
                    file.write(mebibyte);
                }
            }
        }
    }
}
