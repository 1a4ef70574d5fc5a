import static org.objectweb.asm.Opcodes.*;

import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;
import org.objectweb.asm.util.Printer;

/** The twelve classes of faults, as changes to bytecode. */
final class Faults {
    record Fault(int kind, String words, Runnable seed) {}

    static final int OF_LOGIC = 4;
    private static final Map<Integer, Integer> RELATIONS = Map.of(
        IF_ICMPLT, IF_ICMPGT, IF_ICMPLE, IF_ICMPGE, IF_ICMPEQ, IF_ICMPNE, IF_ACMPEQ, IF_ACMPNE, IFLT, IFGT, IFLE, IFGE);
    private static final Map<Integer, Integer> CONDITIONS = Map.of(IFEQ, IFNE, IFNULL, IFNONNULL);
    private static final Map<Integer, Integer> ARITHMETIC = Map.of(
        IADD, ISUB, IMUL, IDIV, LADD, LSUB, LMUL, LDIV, FADD, FSUB, FMUL, FDIV, DADD, DSUB, DMUL, DDIV);
    private static final Map<Integer, Integer> BITS = Map.of(IAND, IOR, LAND, LOR, ISHL, ISHR, LSHL, LSHR);
    private static final int SIMILAR_LETTERS = 3;

    private final ClassLoader loader;
    private final MethodNode method;
    private final AbstractInsnNode at;
    private final List<Fault> faults = new ArrayList<>();

    private Faults(ClassLoader loader, MethodNode method, AbstractInsnNode at) {
        this.loader = loader;
        this.method = method;
        this.at = at;
    }

    static List<Fault> at(ClassLoader loader, MethodNode method, AbstractInsnNode instruction) {
        Faults site = new Faults(loader, method, instruction);
        site.operator(1, RELATIONS);
        site.operator(2, CONDITIONS);
        site.operator(3, ARITHMETIC);
        site.operator(8, BITS);
        site.logic();
        site.constant();
        if (instruction instanceof MethodInsnNode call) {
            site.similarMethod(call);
            site.parameters(call);
        } else if (instruction instanceof FieldInsnNode field) {
            site.otherField(field);
        }
        return site.faults;
    }

    private void replace(int kind, String words, AbstractInsnNode other) {
        faults.add(new Fault(kind, words, () -> method.instructions.set(at, other)));
    }

    private void operator(int kind, Map<Integer, Integer> pairs) {
        pairs.forEach((one, other) -> {
            if (at.getOpcode() == one || at.getOpcode() == other) {
                int opcode = one + other - at.getOpcode();
                replace(kind, Printer.OPCODES[at.getOpcode()] + " to " + Printer.OPCODES[opcode],
                    at instanceof JumpInsnNode jump ? new JumpInsnNode(opcode, jump.label) : new InsnNode(opcode));
            }
        });
    }

    /** Both halves of `a && b` jump to the same place when they fail. */
    private void logic() {
        if (!(at instanceof JumpInsnNode first) || first.getOpcode() == GOTO) {
            return;
        }
        AbstractInsnNode next = at.getNext();
        while (next != null && !(next instanceof JumpInsnNode) && !(next instanceof LabelNode)) {
            next = next.getNext();
        }
        if (next instanceof JumpInsnNode second && second.getOpcode() != GOTO && second.label == first.label) {
            faults.add(new Fault(OF_LOGIC, "&& to ||", () -> {
                int opcode = first.getOpcode();
                first.setOpcode(opcode >= IFNULL ? opcode ^ 1 : ((opcode + 1) ^ 1) - 1);
                first.label = new LabelNode();
                method.instructions.insert(second, first.label);
            }));
        }
    }

    private void constant() {
        int opcode = at.getOpcode();
        if ((opcode == ICONST_0 || opcode == ICONST_1) && isUsedAsBoolean()) {
            String words = opcode == ICONST_0 ? "false to true" : "true to false";
            replace(5, words, new InsnNode(ICONST_0 + ICONST_1 - opcode));
        } else if (opcode >= ICONST_M1 && opcode <= SIPUSH && (opcode <= ICONST_5 || opcode >= BIPUSH)) {
            int value = at instanceof IntInsnNode push ? push.operand : opcode - ICONST_0;
            int other = value + Math.max(1, value / 4);
            replace(10, value + " to " + other, new LdcInsnNode(other));
        } else if (at instanceof LdcInsnNode load && load.cst instanceof String text) {
            String shown = text.replaceAll("\\s+", " ");
            replace(12, "\"" + shown.substring(0, Math.min(40, shown.length())) + "\" gains an x",
                new LdcInsnNode(text + "x"));
        }
    }

    private boolean isUsedAsBoolean() {
        AbstractInsnNode next = at.getNext();
        return next instanceof FieldInsnNode field ? field.desc.equals("Z")
            : next instanceof MethodInsnNode call ? call.desc.contains("Z)")
            : next.getOpcode() == IRETURN && method.desc.endsWith("Z");
    }

    private void similarMethod(MethodInsnNode call) {
        if (call.getOpcode() == INVOKESPECIAL) {
            return;
        }
        Stream<Method> methods = load(call.owner).stream().flatMap(owner -> Stream.of(owner.getMethods()))
            .filter(other -> Type.getMethodDescriptor(other).equals(call.desc));
        nearest(methods, call.name, call.getOpcode() == INVOKESTATIC)
            .filter(name -> likeness(name, call.name) > SIMILAR_LETTERS)
            .ifPresent(name -> replace(6, call.name + " to " + name,
                new MethodInsnNode(call.getOpcode(), call.owner, name, call.desc, call.itf)));
    }

    private void parameters(MethodInsnNode call) {
        Type[] types = Type.getArgumentTypes(call.desc);
        int last = types.length - 1;
        if (last > 0 && types[last].equals(types[last - 1])) {
            faults.add(new Fault(11, "the last two parameters of " + call.name, () -> {
                boolean isWide = types[last].getSize() == 2;
                for (int opcode : isWide ? new int[] {DUP2_X2, POP2} : new int[] {SWAP}) {
                    method.instructions.insertBefore(call, new InsnNode(opcode));
                }
            }));
        }
    }

    /** A static field stands for an attribute such as a colour, and an object's field for a variable. */
    private void otherField(FieldInsnNode field) {
        boolean isStatic = field.getOpcode() == GETSTATIC;
        if (!isStatic && field.getOpcode() != GETFIELD) {
            return;
        }
        Stream<Field> fields = load(field.owner).stream()
            .flatMap(owner -> Stream.of(owner.getClassLoader() == loader ? owner.getDeclaredFields() : owner.getFields()))
            .filter(other -> !other.isSynthetic() && Type.getDescriptor(other.getType()).equals(field.desc));
        nearest(fields, field.name, isStatic).ifPresent(name -> replace(isStatic ? 7 : 9, field.name + " to " + name,
            new FieldInsnNode(field.getOpcode(), field.owner, name, field.desc)));
    }

    private static Optional<String> nearest(Stream<? extends Member> members, String name, boolean isStatic) {
        return members.filter(member -> Modifier.isStatic(member.getModifiers()) == isStatic).map(Member::getName)
            .filter(other -> !other.equalsIgnoreCase(name)).sorted()
            .max(Comparator.comparingLong(other -> likeness(other, name)));
    }

    /** How many letters two names share at their beginnings and their ends. */
    private static long likeness(String one, String other) {
        int most = Math.min(one.length(), other.length());
        return IntStream.range(0, most).takeWhile(index -> one.charAt(index) == other.charAt(index)).count()
            + IntStream.rangeClosed(1, most)
                .takeWhile(back -> one.charAt(one.length() - back) == other.charAt(other.length() - back)).count();
    }

    private Optional<Class<?>> load(String name) {
        try {
            return Optional.of(Class.forName(name.replace('/', '.'), false, loader));
        } catch (ClassNotFoundException | LinkageError absent) {
            return Optional.empty();
        }
    }
}
