package java.patchwalk;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The agent's entry point, and what rewritten methods call. It is in a package under {@code java}, because every class
 * loader leaves those to the boot loader, even one of OSGi.
 */
public final class Marks {
    private static Plan plan;
    private static ByteBuffer marks;

    private Marks() {}

    public static void premain(String list, Instrumentation instrumentation) {
        try {
            plan = new Plan(list);
            // Outside the application, as in a hook, there are no marks, and none must be made.
            if (!new File(plan.marks).exists()) {
                return;
            }
            try (RandomAccessFile file = new RandomAccessFile(plan.marks, "rw")) {
                marks = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, file.length());
            }
            instrumentation.addTransformer(new Transformer(plan), true);
            set(plan.ready);
            if (!plan.members.isEmpty()) {
                instrumentation.retransformClasses(ZipFile.class);
            }
        } catch (IOException | UnmodifiableClassException | RuntimeException | LinkageError unusable) {
            // Throwing would abort the JVM. The runner sees that no probes became ready.
        }
    }

    public static void set(int slot) {
        // A store on every call would have the processors fight over the line.
        if (marks.get(slot) == 0) {
            marks.put(slot, (byte) 1);
        }
    }

    public static void read(ZipFile archive, ZipEntry entry) {
        List<Plan.Target> targets = entry == null ? null : plan.members.get(entry.getName());
        for (int index = 0; targets != null && index < targets.size(); index++) {
            Plan.Target target = targets.get(index);
            if (target.isIn(archive.getName())) {
                set(target.read);
            }
        }
    }
}
