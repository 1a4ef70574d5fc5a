import static org.objectweb.asm.Opcodes.*;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.*;

/**
 * Makes a method of a jar throw as soon as it is called. With no method, it changes a share of them harmlessly.
 *
 * <p>Thrower JAR [CLASS NAME DESCRIPTOR]
 */
public final class Thrower {
    private static final int ONE_IN = 4;

    private Thrower() {}

    public static void main(String[] arguments) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0])); Stream<Path> all = Files.walk(jar.getPath("/"))) {
            for (Path file : all.filter(path -> path.toString().endsWith(".class")).toList()) {
                ClassNode type = new ClassNode();
                new ClassReader(Files.readAllBytes(file)).accept(type, 0);
                if (arguments.length > 1 && !type.name.equals(arguments[1])) {
                    continue;
                }
                for (MethodNode method : type.methods.stream().filter(it -> it.instructions.size() > 0).toList()) {
                    List<String> names = List.of(type.name, method.name, method.desc);
                    if (arguments.length == 1 && names.hashCode() % ONE_IN == 0) {
                        method.instructions.insert(new InsnNode(POP));
                        method.instructions.insert(new InsnNode(ACONST_NULL));
                    } else if (names.equals(List.of(arguments).subList(1, arguments.length))) {
                        // A call that fails leaves the rest reachable, so the method keeps its strings and its frames.
                        method.instructions.insert(new MethodInsnNode(INVOKEVIRTUAL, "java/lang/Object", "notify", "()V"));
                        method.instructions.insert(new InsnNode(ACONST_NULL));
                    }
                }
                ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
                type.accept(writer);
                Files.write(file, writer.toByteArray());
            }
        }
    }
}
