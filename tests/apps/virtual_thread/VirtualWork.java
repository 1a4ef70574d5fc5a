import java.awt.EventQueue;

/** Counts on a virtual thread, which takes its time. It needs Java 21. */
final class VirtualWork extends App {
    VirtualWork() {
        show(button("Count", this::count), status);
    }

    private void count() {
        Runnable work = () -> {
            java.util.concurrent.locks.LockSupport.parkNanos(900_000_000L);
            EventQueue.invokeLater(() -> status.setText(PATCHED ? "Three words" : "Two words"));
        };
        try {
            Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, work);
        } catch (ReflectiveOperationException tooOld) {
            throw new IllegalStateException(tooOld);
        }
    }
}
