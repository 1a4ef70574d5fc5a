import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

/**
 * Seeds faults into a jar, in place. With `trace`, it lists the sites and makes each say that it ran. With the numbers
 * of sites in different lines, it seeds those faults, and exits with 3 if Java would refuse the result.
 *
 * <p>Mutator JAR trace|SITE+SITE...
 */
public final class Mutator {
    private record Site(Path file, ClassNode type, MethodNode method, AbstractInsnNode at, int line, Faults.Fault fault) {}

    private Mutator() {}

    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        Path jar = Path.of(arguments[0]);
        Path original = Files.copy(jar, jar.resolveSibling("original.jar"));
        List<Site> chosen = List.of();
        try (FileSystem files = FileSystems.newFileSystem(jar); URLClassLoader loader = loaderOf(original)) {
            List<Site> sites = sites(files, loader);
            if (arguments[1].equals("trace")) {
                trace(sites, files, loader);
            } else {
                // A fault of logic spans two instructions, of which another fault may replace the second.
                chosen = Stream.of(arguments[1].split("[+]")).map(number -> sites.get(Integer.parseInt(number)))
                    .sorted(Comparator.comparing(site -> site.fault.kind() != Faults.OF_LOGIC)).toList();
                for (Site site : chosen) {
                    site.fault.seed().run();
                    store(site, loader);
                }
            }
        }
        Files.delete(original);
        try (URLClassLoader loader = loaderOf(jar)) {
            for (Site site : chosen) {
                // This links the class, and so verifies it.
                Class.forName(site.type.name.replace('/', '.'), false, loader).getDeclaredMethods();
            }
        } catch (VerifyError refused) {
            System.exit(3);
        }
    }

    private static URLClassLoader loaderOf(Path jar) throws IOException {
        return new URLClassLoader(new URL[] {jar.toUri().toURL()});
    }

    private static List<Site> sites(FileSystem files, ClassLoader loader) throws IOException {
        List<Site> sites = new ArrayList<>();
        try (Stream<Path> all = Files.walk(files.getPath("/"))) {
            for (Path file : all.filter(path -> path.toString().endsWith(".class")).sorted().toList()) {
                ClassNode type = new ClassNode();
                new ClassReader(Files.readAllBytes(file)).accept(type, ClassReader.SKIP_FRAMES);
                for (MethodNode method : type.methods) {
                    int line = 0;
                    for (AbstractInsnNode at : method.instructions) {
                        line = at instanceof LineNumberNode number ? number.line : line;
                        for (Faults.Fault fault : Faults.at(loader, method, at)) {
                            sites.add(new Site(file, type, method, at, line, fault));
                        }
                    }
                }
            }
        }
        return sites;
    }

    private static void trace(List<Site> sites, FileSystem files, ClassLoader loader) throws IOException {
        for (int number = 0; number < sites.size(); number++) {
            Site site = sites.get(number);
            System.out.printf("%d\t%s.%s:%d\t%s%n", site.fault.kind(), site.type.name, site.method.name, site.line,
                site.fault.words());
            site.method.instructions.insertBefore(site.at, new LdcInsnNode(number));
            site.method.instructions.insertBefore(site.at, new MethodInsnNode(Opcodes.INVOKESTATIC, "Hits", "hit", "(I)V"));
            if (number + 1 == sites.size() || sites.get(number + 1).type != site.type) {
                store(site, loader);
            }
        }
        try (InputStream hits = Mutator.class.getResourceAsStream("Hits.class")) {
            Files.copy(hits, files.getPath("Hits.class"));
        }
    }

    private static void store(Site site, ClassLoader loader) throws IOException {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
            @Override
            protected ClassLoader getClassLoader() {
                return loader;
            }
        };
        site.type.accept(writer);
        Files.write(site.file, writer.toByteArray());
    }
}
