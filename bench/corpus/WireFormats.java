import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;

/** Messages packed with byte buffers, data streams, UTF-8 and Base64. */
public class WireFormats {
    static long buffers(int rounds) {
        ByteBuffer buffer = ByteBuffer.allocate(1024).order(ByteOrder.LITTLE_ENDIAN);
        long sum = 0;
        for (int round = 0; round < rounds; round++) {
            buffer.clear();
            for (int i = 0; buffer.remaining() >= 15; i++) {
                buffer.put((byte) i).putShort((short) round).putInt(i * round).putDouble(i / 2.0);
            }
            buffer.flip();
            while (buffer.hasRemaining()) {
                sum += (buffer.get() & 0xff) + buffer.getShort() + buffer.getInt() + (long) buffer.getDouble();
            }
        }
        return sum;
    }

    static long dataStreams(int count) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(bytes))) {
            for (int i = 0; i < count; i++) {
                out.writeInt(i);
                out.writeUTF("sensor-reading");
                out.writeLong(i * 1000L);
            }
        }
        long sum = 0;
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes.toByteArray()));
        while (in.available() > 0) {
            sum += in.readInt() + in.readUTF().length() + in.readLong();
        }
        return sum;
    }

    static long encodings(int count) {
        String[] texts = {
            "plain text of an ordinary length",
            "caf\u00e9 cr\u00e8me br\u00fbl\u00e9e",
            "\u65e5\u672c\u8a9e costs 5 \u20ac"
        };
        long sum = 0;
        for (int i = 0; i < count; i++) {
            String encoded = Base64.getEncoder().encodeToString(texts[i % 3].getBytes(StandardCharsets.UTF_8));
            String decoded = new String(Base64.getDecoder().decode(encoded), StandardCharsets.UTF_8);
            sum += decoded.hashCode() + decoded.codePointCount(0, decoded.length());
        }
        return sum;
    }

    public static void main(String[] args) throws IOException {
        System.out.println(buffers(320));
        System.out.println(dataStreams(14_000));
        System.out.println(encodings(12_000));
    }
}
