// flags: -Xbatch
import static java.nio.file.StandardOpenOption.*;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Hot code that uses a mapped file throws InternalError once the file has been cut short, and its frame is intact. */
public class HotFaults {
    static final VarHandle INTS = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.nativeOrder());
    static final int SIZE = 1 << 17, AT = SIZE - 64;
    static double sink;
    static int reads;

    static void readInLoop(ByteBuffer buffer) {
        int sum = 0, last = reads;
        for (int i = 0; i <= last; i++) sum += buffer.getInt(AT & last - 1 - i >> 31);
        sink += sum;
    }

    static String attempt(Consumer<ByteBuffer> access, ByteBuffer buffer, boolean isCutShort, long wide, double real) {
        int[] local = {7};
        try {
            synchronized (buffer) {
                access.accept(buffer);
            }
            // OpenJDK 17 throws only when the thread next calls the VM.
            for (int i = 0; isCutShort && i < 1000; i++) sink += new int[1][1].length;
            return "no fault";
        } catch (InternalError e) {
            return "InternalError " + local[0] + " " + wide + " " + real + " " + Thread.holdsLock(buffer);
        }
    }

    static void test(String name, Consumer<ByteBuffer> access) throws Exception {
        try (FileChannel channel = FileChannel.open(Path.of("mapped"), CREATE, READ, WRITE, DELETE_ON_CLOSE)) {
            ByteBuffer buffer = channel.map(FileChannel.MapMode.READ_WRITE, 0, SIZE).order(ByteOrder.nativeOrder());
            reads = 20;
            for (int i = 0; i < 3000; i++) attempt(access, buffer, false, i, i);
            channel.truncate(SIZE / 2);
            reads = 20_000_000;
            new Thread(System::gc).start(); // so that a long loop has polled before it faults
            System.out.println(name + ": " + attempt(access, buffer, true, 1L << 40, 0.5));
        }
    }

    public static void main(String[] args) throws Exception {
        test("get a byte", buffer -> sink += buffer.get(AT));
        test("get a long", buffer -> sink += buffer.getLong(AT));
        test("get a double", buffer -> sink += buffer.getDouble(AT));
        test("put a short", buffer -> buffer.putShort(AT, (short) 1));
        test("put an int", buffer -> buffer.putInt(AT, 1));
        test("get a volatile", buffer -> sink += (int) INTS.getVolatile(buffer, AT));
        test("in a loop", HotFaults::readInLoop);
        test("copy", buffer -> buffer.get(AT, new byte[32]));
        test("compare", buffer -> sink += buffer.slice(AT, 32).mismatch(ByteBuffer.allocate(32)));
        test("compare up to the new end", buffer -> sink += buffer.slice(SIZE / 2 - 21, 21).mismatch(ByteBuffer.allocate(21)));
    }
}
