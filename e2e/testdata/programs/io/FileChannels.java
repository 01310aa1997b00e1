import static java.nio.file.StandardOpenOption.*;

import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.*;

/** File channels, locks, mapped buffers, and waking a thread that is blocked on a pipe. */
public class FileChannels {
    static ByteBuffer bytes(String text) { return ByteBuffer.wrap(text.getBytes()); }

    static void run() throws Exception {
        Path file = dir.resolve("file"), other = dir.resolve("other");
        try (FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE)) {
            show("write", () -> channel.write(new ByteBuffer[] {bytes("abc"), bytes(""), bytes("defgh")}) + " " + channel.write(bytes("XY"), 1) + " " + channel.position());
            channel.force(true);
            ByteBuffer first = ByteBuffer.allocate(2), second = ByteBuffer.allocateDirect(10);
            show("read", () -> channel.position(0).read(new ByteBuffer[] {first, second}) + " " + first.get(1) + " " + second.get(5) + " " + channel.read(second));
            show("read at", () -> channel.read(first.clear(), 7) + " " + channel.read(first.clear(), 8));
            show("truncate", () -> channel.truncate(6).size() + " " + channel.position());
            try (FileChannel target = FileChannel.open(other, CREATE, WRITE)) {
                show("transfer", () -> channel.transferTo(1, 100, target) + " " + target.transferFrom(channel.position(4), 5, 100) + " " + Files.readString(other));
            }
            try (FileChannel target = FileChannel.open(other, APPEND)) {
                show("transfer to append", () -> channel.transferTo(0, 2, target) + " " + Files.readString(other));
            }
            try (FileLock lock = channel.lock(0, 3, false); FileChannel again = FileChannel.open(file, READ, WRITE)) {
                show("overlap", () -> again.tryLock());
                show("beside", () -> again.tryLock(3, 1, true).isShared() + " " + lock.isValid());
            }

            MappedByteBuffer shared = channel.map(FileChannel.MapMode.READ_WRITE, 0, 200_000);
            shared.putLong(150_000, 42).put(0, (byte) '!');
            shared.force().load();
            channel.map(FileChannel.MapMode.PRIVATE, 0, 10).put(0, (byte) '?');
            show("mapped", () -> shared.isLoaded() + " " + channel.size() + " " + (char) Files.readAllBytes(file)[0]
                    + " " + channel.map(FileChannel.MapMode.READ_ONLY, 150_000, 8).getLong());
            channel.truncate(0);
            try {
                // OpenJDK throws a little after the access.
                while (shared.getLong(150_000) != -1) Thread.sleep(1);
            } catch (InternalError e) {
                System.out.println("cut short: InternalError");
            }
        }

        ByteBuffer direct = ByteBuffer.allocateDirect(16);
        direct.asIntBuffer().put(new int[] {1, 2, 0x01020304});
        show("direct", () -> direct.get(3) + " " + direct.get(8) + " " + direct.getInt(12));

        Pipe pipe = Pipe.open();
        byte[] big = new byte[500_000];
        new Random(2).nextBytes(big);
        Thread writer = start("one blocking write", () -> pipe.sink().write(ByteBuffer.wrap(big)));
        ByteBuffer received = ByteBuffer.allocate(big.length);
        while (received.hasRemaining()) pipe.source().read(received);
        writer.join();
        show("received", () -> Arrays.equals(big, received.array()));
        try (FileChannel channel = FileChannel.open(other)) {
            show("transfer to pipe", () -> channel.transferTo(0, 4, pipe.sink()) + " " + pipe.source().read(received.clear()));
        }
        pipe.source().configureBlocking(false);
        pipe.sink().configureBlocking(false);
        show("not blocking", () -> pipe.source().read(received.clear()) + " " + (pipe.sink().write(ByteBuffer.wrap(big)) > 0));
        pipe.source().close();
        show("broken", () -> pipe.sink().write(bytes("x")));

        Pipe closed = Pipe.open(), interrupted = Pipe.open(), full = Pipe.open();
        Thread blocked = awaitNative(start("closed", () -> closed.source().read(ByteBuffer.allocate(1))), "read0");
        closed.source().close();
        blocked.join();
        blocked = awaitNative(start("interrupted", () -> interrupted.source().read(ByteBuffer.allocate(1))), "read0");
        blocked.interrupt();
        blocked.join();
        full.sink().configureBlocking(false);
        while (full.sink().write(ByteBuffer.wrap(big)) > 0) { }
        full.sink().configureBlocking(true);
        blocked = awaitNative(start("closed while full", () -> full.sink().write(ByteBuffer.wrap(big))), "write0");
        full.sink().close();
        blocked.join();
    }

    static Thread start(String label, Action action) {
        Thread thread = new Thread(() -> show(label, action));
        thread.start();
        return thread;
    }

    /** Waits until a thread is in a native method, and collects while it is there. */
    static Thread awaitNative(Thread thread, String name) throws Exception {
        for (StackTraceElement[] stack = {}; stack.length == 0 || !stack[0].getMethodName().equals(name); stack = thread.getStackTrace()) {
            Thread.sleep(2);
        }
        System.gc();
        return thread;
    }

    interface Action { Object run() throws Throwable; }

    static void show(String label, Action action) {
        String outcome;
        try {
            outcome = String.valueOf(action.run());
        } catch (Throwable e) {
            outcome = e.toString();
        }
        System.out.println(label + ": " + outcome.replace(dir.toString(), "DIR"));
    }

    static Path dir;

    public static void main(String[] args) throws Exception {
        dir = Files.createTempDirectory("io").toRealPath();
        try {
            run();
        } finally {
            delete(dir.toFile());
        }
    }

    static void delete(java.io.File file) {
        if (!Files.isSymbolicLink(file.toPath()) && file.isDirectory()) {
            for (java.io.File child : file.listFiles()) delete(child);
        }
        file.delete();
    }
}
