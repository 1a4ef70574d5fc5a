package java.patchwalk;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.List;

/** Chooses the classes to rewrite: those with changed methods, and the one that reads the members of archives. */
final class Transformer implements ClassFileTransformer {
    private static final String READ_MEMBER = "getInputStream(Ljava/util/zip/ZipEntry;)Ljava/io/InputStream;";

    private final Plan plan;

    Transformer(Plan plan) {
        this.plan = plan;
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
        List<Plan.Target> targets = plan.classes.get(name);
        Plan.Target target = targets == null ? null : choose(targets, domain);
        try {
            if ("java/util/zip/ZipFile".equals(name)) {
                return new Rewriter(bytes).mark(Collections.singletonMap(READ_MEMBER, Rewriter.READ));
            }
            if (target == null) {
                return null;
            }
            Marks.set(target.read);
            // The marks are set by the platform's classes, which would call themselves without end.
            if (!name.startsWith("java/") && !name.startsWith("jdk/internal/")) {
                return new Rewriter(bytes).mark(target.methods);
            }
        } catch (IOException | RuntimeException unfit) {
            // The class is loaded as it is.
        }
        if (target != null) {
            Marks.set(target.unprobed);
        }
        return null;
    }

    /** Several archives may have a class of one name. */
    private static Plan.Target choose(List<Plan.Target> targets, ProtectionDomain domain) {
        CodeSource source = domain == null ? null : domain.getCodeSource();
        for (Plan.Target target : targets) {
            if (source != null && source.getLocation() != null && target.isIn(source.getLocation().getFile())) {
                return target;
            }
        }
        return targets.get(0);
    }
}
