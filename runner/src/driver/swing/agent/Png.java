package patchwalk.agent;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/** Writes PNG files without ImageIO, which would load the application's plug-ins at a time of the agent's choosing. */
final class Png {
    private static final byte[] SIGNATURE = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    private static final byte[] EIGHT_BIT_RGBA = {8, 6, 0, 0, 0};

    private Png() {}

    static String inBase64(BufferedImage image) {
        int width = image.getWidth();
        ByteBuffer rows = ByteBuffer.allocate(image.getHeight() * (1 + 4 * width));
        int[] pixels = image.getRGB(0, 0, width, image.getHeight(), null, 0, width);
        for (int index = 0; index < pixels.length; index++) {
            if (index % width == 0) {
                rows.put((byte) 0);
            }
            rows.putInt(Integer.rotateLeft(pixels[index], 8));
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.write(SIGNATURE, 0, SIGNATURE.length);
        byte[] header = ByteBuffer.allocate(13).putInt(width).putInt(image.getHeight()).put(EIGHT_BIT_RGBA).array();
        chunk(file, "IHDR", header);
        chunk(file, "IDAT", deflated(rows.array()));
        chunk(file, "IEND", new byte[0]);
        return Base64.getEncoder().encodeToString(file.toByteArray());
    }

    private static byte[] deflated(byte[] bytes) {
        Deflater deflater = new Deflater();
        deflater.setInput(bytes);
        deflater.finish();
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        byte[] buffer = new byte[8192];
        while (!deflater.finished()) {
            packed.write(buffer, 0, deflater.deflate(buffer));
        }
        deflater.end();
        return packed.toByteArray();
    }

    private static void chunk(ByteArrayOutputStream file, String type, byte[] data) {
        ByteBuffer chunk = ByteBuffer.allocate(12 + data.length);
        chunk.putInt(data.length).put(type.getBytes(StandardCharsets.US_ASCII)).put(data);
        CRC32 sum = new CRC32();
        sum.update(chunk.array(), 4, 4 + data.length);
        file.write(chunk.putInt((int) sum.getValue()).array(), 0, chunk.capacity());
    }
}
