import java.io.IOException;
import java.io.UncheckedIOException;

/** Starts a daemon that leaves its session and ignores polite signals. */
final class Forking extends App {
    private boolean forked;

    Forking() {
        show(button("Fork", this::fork), button("Run", say("Ran")), button("Stop", say("Stopped")),
                button("Clear", say("Ready")), button("Check", say("Checked")), status);
    }

    private void fork() {
        try {
            if (!forked) {
                new ProcessBuilder("sh", "-c", "trap '' HUP INT TERM; setsid sleep 3599 &").start();
            }
            forked = true;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
