import static java.nio.file.StandardOpenOption.*;

import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.*;

public class FileAccess {
    private static Path temporaryFile() throws IOException {
        Path file = Files.createTempFile("sweep", null);
        file.toFile().deleteOnExit();
        return file;
    }

    public static long smallFiles() throws IOException {
        Path folder = Files.createTempDirectory("sweep");
        long sum = 0;
        for (int i = 0; i < 200; i++) Files.writeString(folder.resolve("note" + i), "note number " + i);
        for (int round = 0; round < 200; round++) {
            try (var files = Files.list(folder)) {
                for (Path file : files.toList()) sum += Files.size(file) + Files.readString(file).hashCode();
            }
        }
        for (File file : folder.toFile().listFiles()) Files.delete(file.toPath());
        Files.delete(folder);
        return sum;
    }

    public static long linesOfAFile() throws IOException {
        Path file = temporaryFile();
        try (var out = new PrintWriter(Files.newBufferedWriter(file))) {
            for (int i = 0; i < 1_000_000; i++) out.println("request " + i + " was served");
        }
        long sum = 0;
        for (int i = 0; i < 6; i++) {
            try (var lines = Files.lines(file)) {
                sum += lines.mapToInt(String::length).sum();
            }
        }
        return sum;
    }

    public static long dataStreams() throws IOException {
        File file = temporaryFile().toFile();
        try (var out = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(file)))) {
            for (int i = 0; i < 4_000_000; i++) {
                out.writeInt(i);
                out.writeByte(i);
            }
        }
        long sum = 0;
        try (var in = new DataInputStream(new BufferedInputStream(new FileInputStream(file)))) {
            for (int i = 0; i < 4_000_000; i++) sum += in.readInt() + in.readByte();
        }
        return sum;
    }

    public static long randomReads() throws IOException {
        Path file = Files.write(temporaryFile(), Sweep.text(1 << 20));
        ByteBuffer page = ByteBuffer.allocate(512);
        long sum = 0;
        try (var channel = FileChannel.open(file); var plain = new RandomAccessFile(file.toFile(), "r")) {
            for (int i = 0; i < 300_000; i++) {
                long position = i * 7919L % 1_000_000;
                channel.read(page.clear(), position);
                plain.seek(position);
                sum += page.get(5) + plain.read(page.array());
            }
        }
        return sum;
    }

    public static long mappedFile() throws IOException {
        long sum = 0;
        try (var channel = FileChannel.open(temporaryFile(), READ, WRITE)) {
            var numbers = channel.map(FileChannel.MapMode.READ_WRITE, 0, 4 << 20).asLongBuffer();
            for (int round = 0; round < 400; round++) {
                for (int i = 0; i < numbers.limit(); i++) numbers.put(i, sum += numbers.get(i) + i);
            }
        }
        return sum;
    }
}
