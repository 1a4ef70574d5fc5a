package java.patchwalk;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Moves a method's instructions up to make room before them, and with them all that refers to their offsets. */
final class Code {
    /** A multiple of four, so that the tables of switches stay aligned. Zeros are {@code nop}. */
    static final int SHIFT = 8;

    private static final int MAX_LENGTH = 0xffff;
    /** The kinds of frame in a {@code StackMapTable}, and those of its types that have an operand. */
    private static final int SAME_WITH_ONE = 64;
    private static final int RESERVED = 128;
    private static final int SAME_WITH_ONE_EXTENDED = 247;
    private static final int SAME_EXTENDED = 251;
    private static final int FULL = 255;
    private static final int OBJECT = 7;
    private static final int UNINITIALIZED = 8;

    private final Rewriter owner;
    private final ByteBuffer in;
    private final ByteBuffer out;

    Code(Rewriter owner, ByteBuffer attribute) {
        this.owner = owner;
        in = attribute;
        // Its length comes first, and one frame may grow by two bytes.
        out = ByteBuffer.allocate(4 + attribute.remaining() + SHIFT + 2);
    }

    /** The new {@code Code} attribute, from its length on. */
    byte[] after(byte[] prologue) throws IOException {
        out.putInt(0).putChar((char) Math.max(in.getChar(), 2)).putChar(in.getChar());
        int length = in.getInt();
        if (length + SHIFT > MAX_LENGTH) {
            throw new IOException("the method is too long");
        }
        out.putInt(length + SHIFT).put(prologue);
        copy(length);
        for (int handlers = keep(); handlers > 0; handlers--) {
            shift();
            shift();
            shift();
            keep();
        }
        for (int attributes = keep(); attributes > 0; attributes--) {
            attribute(owner.text(keep()));
        }
        return Arrays.copyOf(out.putInt(0, out.position() - 4).array(), out.position());
    }

    private void attribute(String name) {
        int length = in.getInt();
        int start = out.putInt(0).position();
        if (name.equals("StackMapTable")) {
            for (int frames = keep(), frame = 0; frame < frames; frame++) {
                // The others count from the one before.
                frame(frame == 0 ? SHIFT : 0);
            }
        } else if (name.equals("LineNumberTable")) {
            for (int lines = keep(); lines > 0; lines--) {
                shiftUnlessFirst();
                keep();
            }
        } else if (name.equals("LocalVariableTable") || name.equals("LocalVariableTypeTable")) {
            for (int variables = keep(); variables > 0; variables--) {
                int growth = shiftUnlessFirst() ? 0 : SHIFT;
                out.putChar((char) (in.getChar() + growth));
                copy(6);
            }
        } else {
            copy(length);
        }
        out.putInt(start - 4, out.position() - start);
    }

    private void frame(int shift) {
        int kind = in.get() & 0xff;
        int offset = (kind < RESERVED ? kind % SAME_WITH_ONE : in.getChar()) + shift;
        if (kind < RESERVED && offset < SAME_WITH_ONE) {
            out.put((byte) (kind + shift));
        } else {
            kind = kind < SAME_WITH_ONE ? SAME_EXTENDED : kind < RESERVED ? SAME_WITH_ONE_EXTENDED : kind;
            out.put((byte) kind).putChar((char) offset);
        }
        if (kind == FULL) {
            types(keep());
            types(keep());
        } else if (kind > SAME_EXTENDED) {
            types(kind - SAME_EXTENDED);
        } else if (kind >= SAME_WITH_ONE && kind <= SAME_WITH_ONE_EXTENDED) {
            types(1);
        }
    }

    private void types(int count) {
        for (int left = count; left > 0; left--) {
            byte tag = in.get();
            out.put(tag);
            if (tag == OBJECT) {
                keep();
            } else if (tag == UNINITIALIZED) {
                shift();
            }
        }
    }

    /** The prologue belongs to the first line, and has the arguments. */
    private boolean shiftUnlessFirst() {
        int offset = in.getChar();
        out.putChar((char) (offset == 0 ? 0 : offset + SHIFT));
        return offset != 0;
    }

    private void shift() {
        out.putChar((char) (in.getChar() + SHIFT));
    }

    private int keep() {
        char value = in.getChar();
        out.putChar(value);
        return value;
    }

    private void copy(int length) {
        out.put(in.array(), in.position(), length);
        in.position(in.position() + length);
    }
}
