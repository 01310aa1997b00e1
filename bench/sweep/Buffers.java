import java.nio.*;
import java.nio.charset.StandardCharsets;

public class Buffers {
    private static long fillAndDrain(ByteBuffer buffer) {
        long sum = 0;
        for (int round = 0; round < 8000; round++) {
            for (buffer.clear(); buffer.hasRemaining(); ) buffer.putInt(round + buffer.position());
            for (buffer.flip(); buffer.hasRemaining(); ) sum += buffer.getInt();
        }
        return sum;
    }

    public static long directBuffer() {
        return fillAndDrain(ByteBuffer.allocateDirect(1 << 16));
    }

    public static long heapBuffer() {
        return fillAndDrain(ByteBuffer.allocate(1 << 16));
    }

    public static long directAllocations() {
        long sum = 0;
        for (int i = 0; i < 300_000; i++) sum += ByteBuffer.allocateDirect(64 + i % 2000).putLong(8, i).getLong(8);
        return sum;
    }

    public static long bulkTransfers() {
        ByteBuffer direct = ByteBuffer.allocateDirect(1 << 14), copy = ByteBuffer.allocateDirect(1 << 14);
        byte[] message = Sweep.text(128);
        int[] numbers = new int[1 << 12];
        long sum = 0;
        for (int round = 0; round < 150_000; round++) {
            message[round & 127]++;
            for (direct.clear(); direct.hasRemaining(); ) direct.put(message);
            copy.clear().put(direct.flip()).flip().asIntBuffer().get(numbers);
            sum += numbers[round & 4095] + copy.mismatch(direct.rewind());
        }
        return sum;
    }

    public static long charsetCoders() throws Exception {
        String line = new String(Sweep.text(300)) + "gr\u00fc\u00dfe \u4e16\u754c";
        var encoder = StandardCharsets.UTF_8.newEncoder();
        var decoder = StandardCharsets.UTF_8.newDecoder();
        ByteBuffer wire = ByteBuffer.allocateDirect(1024);
        long sum = 0;
        for (int i = 0; i < 200_000; i++) {
            encoder.reset().encode(CharBuffer.wrap(line), wire.clear(), true);
            sum += decoder.decode(wire.flip()).length() + new String(line.getBytes("UTF-8"), "UTF-8").length();
        }
        return sum;
    }
}
