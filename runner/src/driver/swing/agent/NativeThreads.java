package patchwalk.agent;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Asks the kernel which threads can run. Java still calls a thread waiting after it was woken and before it gets a
 * core, which on a busy machine is long enough to miss its work.
 */
final class NativeThreads {
    private static final File TASKS = new File("/proc/self/task");
    private static final Pattern JVM_THREAD = Pattern.compile("(C[12] Compiler|GC Thread|ParGC|Shenandoah|G1 |VM |Sweeper|Z[A-Z]).*");
    private static final Set<String> IGNORED = ConcurrentHashMap.newKeySet();
    private static final ThreadLocal<String> CURRENT = ThreadLocal.withInitial(() ->
            Guard.get(() -> Files.readSymbolicLink(Paths.get("/proc/thread-self")).getFileName().toString(), ""));

    private NativeThreads() {}

    /** Only before {@code main} starts is every thread but the current one the JVM's own. */
    static void ignoreThoseOfTheJvm() {
        IGNORED.addAll(ids());
        IGNORED.remove(CURRENT.get());
    }

    static void ignoreCurrent() {
        IGNORED.add(CURRENT.get());
    }

    static void findRunning(Set<Activity> found) {
        byte[] buffer = new byte[64];
        for (String id : ids()) {
            if (!IGNORED.contains(id) && !id.equals(CURRENT.get()) && isRunning(id, buffer)) {
                found.add(Activity.computing("task " + id));
            }
        }
    }

    private static boolean isRunning(String id, byte[] buffer) {
        try (InputStream stat = new FileInputStream(TASKS + "/" + id + "/stat")) {
            // The line starts with "ID (NAME) STATE".
            String line = new String(buffer, 0, stat.read(buffer), StandardCharsets.ISO_8859_1);
            int nameEnd = line.lastIndexOf(')');
            char state = line.charAt(nameEnd + 2);
            return (state == 'R' || state == 'D')
                    && !JVM_THREAD.matcher(line.substring(line.indexOf('(') + 1, nameEnd)).matches();
        } catch (IOException | RuntimeException ended) {
            return false;
        }
    }

    private static List<String> ids() {
        String[] ids = Guard.get(TASKS::list, null);
        return ids == null ? Collections.emptyList() : Arrays.asList(ids);
    }
}
