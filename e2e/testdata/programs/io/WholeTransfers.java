import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;

/** One read or write is one system call, so two threads that share a file never get mixed records. */
public class WholeTransfers {
    interface Use { void with(byte[] record) throws IOException; }

    static final int ROUNDS = 8;

    public static void main(String[] args) throws Exception {
        Path log = Path.of("log");
        for (int size : new int[] {300 << 10, 5 << 20}) {
            try (var out = new FileOutputStream(log.toFile(), true)) {
                write("stream", log, size, out::write);
            }
            Files.delete(log);
            try (var out = FileChannel.open(log, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
                write("gathering", log, size, record -> out.write(
                    new ByteBuffer[] {ByteBuffer.wrap(record, 0, size / 2), ByteBuffer.wrap(record, size / 2, size / 2)}));
            }
            Files.delete(log);
            try (var out = new RandomAccessFile(log.toFile(), "rw")) {
                write("random access", log, size, out::write);
            }
            try (var in = new FileInputStream(log.toFile())) {
                Set<Boolean> whole = ConcurrentHashMap.newKeySet();
                race(size, record -> whole.add(in.read(record) == size && isUniform(record)));
                System.out.println("reading: " + whole + ", then " + in.read(new byte[size]));
            }
            Files.delete(log);
        }
    }

    static void write(String how, Path log, int size, Use writer) throws Exception {
        race(size, writer);
        boolean whole = true;
        try (var in = new FileInputStream(log.toFile())) {
            for (byte[] record = new byte[size]; in.read(record) > 0; ) whole &= isUniform(record);
        }
        System.out.println(how + ": " + Files.size(log) + " bytes, whole: " + whole);
    }

    static void race(int size, Use use) throws Exception {
        var together = new CyclicBarrier(2);
        var tasks = new ArrayList<FutureTask<Void>>();
        for (byte letter : new byte[] {'a', 'b'}) {
            byte[] record = new byte[size];
            Arrays.fill(record, letter);
            var task = new FutureTask<Void>(() -> {
                together.await();
                for (int i = 0; i < Math.min(ROUNDS, (10 << 20) / size); i++) use.with(record);
                return null;
            });
            tasks.add(task);
            new Thread(task).start();
        }
        for (var task : tasks) task.get();
    }

    static boolean isUniform(byte[] record) {
        for (int i = 0; i < record.length; i += 4096) {
            if (record[i] != record[0]) return false;
        }
        return true;
    }
}
