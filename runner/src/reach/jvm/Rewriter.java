package java.patchwalk;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;

/** Puts a call of {@link Marks} before some methods of a class file. The format is in chapter 4 of the JVM's spec. */
final class Rewriter {
    /** In the place of a slot: the method is to pass its receiver and first argument to {@link Marks#read}. */
    static final int READ = -1;

    private static final int MAX_U2 = 0xffff;
    private static final int UTF8 = 1;
    private static final int INTEGER = 3;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int METHOD = 10;
    private static final int NAME_AND_TYPE = 12;
    /** By a constant's tag. */
    private static final int[] SIZES = {-1, -1, -1, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, -1, -1, 3, 2, 4, 4, 2, 2};
    private static final int START_OF_POOL = 10;
    private static final byte LDC_W = 0x13;
    private static final byte ALOAD_0 = 0x2a;
    private static final byte ALOAD_1 = 0x2b;
    private static final byte INVOKESTATIC = (byte) 0xb8;

    private final ByteBuffer in;
    /** Where each constant is, after its tag. */
    private final int[] constants;
    private final ByteArrayOutputStream added = new ByteArrayOutputStream();
    private final DataOutputStream pool = new DataOutputStream(added);
    private int count;

    Rewriter(byte[] bytes) throws IOException {
        in = ByteBuffer.wrap(bytes);
        skip(START_OF_POOL - 2);
        count = in.getChar();
        constants = new int[count];
        for (int index = 1; index < count; index++) {
            int tag = in.get();
            constants[index] = in.position();
            skip(tag == UTF8 ? in.getChar() : SIZES[tag]);
            index += tag == LONG || tag == DOUBLE ? 1 : 0;
        }
    }

    /** The slots go by name and descriptor. */
    byte[] mark(Map<String, Integer> slots) throws IOException {
        int endOfPool = in.position();
        int set = method("set", "(I)V");
        int read = method("read", "(Ljava/util/zip/ZipFile;Ljava/util/zip/ZipEntry;)V");
        ByteArrayOutputStream rest = new ByteArrayOutputStream();
        int copied = endOfPool;
        skip(6);
        skip(2 * in.getChar());
        // The fields, then the methods.
        for (int kind = 0; kind < 2; kind++) {
            for (int members = in.getChar(); members > 0; members--) {
                skip(2);
                Integer slot = slots.get(text(in.getChar()).concat(text(in.getChar())));
                for (int attributes = in.getChar(); attributes > 0; attributes--) {
                    int name = in.getChar();
                    int start = in.position();
                    int length = in.getInt();
                    if (slot != null && text(name).equals("Code")) {
                        rest.write(in.array(), copied, start - copied);
                        ByteBuffer code = ByteBuffer.wrap(in.array(), in.position(), length);
                        rest.write(new Code(this, code).after(slot == READ ? passing(read) : setting(set, slot)));
                        copied = in.position() + length;
                    }
                    skip(length);
                }
            }
        }
        rest.write(in.array(), copied, in.limit() - copied);
        if (count > MAX_U2) {
            throw new IOException("too many constants");
        }
        ByteBuffer whole = ByteBuffer.allocate(endOfPool + added.size() + rest.size()).put(in.array(), 0, endOfPool);
        return whole.put(added.toByteArray()).put(rest.toByteArray()).putChar(START_OF_POOL - 2, (char) count).array();
    }

    String text(int constant) throws IOException {
        return new DataInputStream(new ByteArrayInputStream(in.array(), constants[constant], in.limit())).readUTF();
    }

    private byte[] setting(int set, int slot) throws IOException {
        pool.writeByte(INTEGER);
        pool.writeInt(slot);
        return ByteBuffer.allocate(Code.SHIFT).put(LDC_W).putChar((char) count++)
                .put(INVOKESTATIC).putChar((char) set).array();
    }

    private static byte[] passing(int read) {
        return ByteBuffer.allocate(Code.SHIFT).put(ALOAD_0).put(ALOAD_1).put(INVOKESTATIC).putChar((char) read).array();
    }

    private int method(String name, String descriptor) throws IOException {
        int owner = add(CLASS, add("java/patchwalk/Marks"));
        return add(METHOD, owner, add(NAME_AND_TYPE, add(name), add(descriptor)));
    }

    private int add(String text) throws IOException {
        pool.writeByte(UTF8);
        pool.writeUTF(text);
        return count++;
    }

    private int add(int tag, int... parts) throws IOException {
        pool.writeByte(tag);
        for (int part : parts) {
            pool.writeChar(part);
        }
        return count++;
    }

    private void skip(int length) throws IOException {
        if (length < 0) {
            throw new IOException("not a class file");
        }
        in.position(in.position() + length);
    }
}
