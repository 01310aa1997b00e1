import java.io.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.zip.*;

/** Does what its argument names, where the system gives or allows little. */
public class Confined {
    public static void main(String[] args) throws Exception {
        Confined.class.getDeclaredMethod(args[0]).invoke(null);
    }

    /** Uses each native that prefers a recent system call. */
    static void calls() throws Exception {
        Path source = Files.writeString(Path.of("source"), "text"), target = Path.of("target");
        Files.copy(source, target, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.COPY_ATTRIBUTES);
        try (var from = FileChannel.open(source); var to = FileChannel.open(target, StandardOpenOption.WRITE)) {
            to.transferFrom(from, 4, 4);
        }
        System.out.println(Files.readString(target) + " " + Files.isReadable(target));
        System.out.println(new TreeMap<>(Files.readAttributes(source, "unix:size,nlink,isRegularFile")));
        System.out.println(Files.getLastModifiedTime(source).toMillis() == source.toFile().lastModified());
        Process cat = new ProcessBuilder("cat").start();
        try (var out = cat.getOutputStream()) {
            out.write("piped".getBytes());
        }
        System.out.println(new String(cat.getInputStream().readAllBytes()) + " " + cat.waitFor());
    }

    /** Blocks a thread on each of 100 connections, which take 200 descriptors, and then ends the waits in each way. */
    static void sockets() throws Exception {
        var server = ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        record Connection(SocketChannel client, SocketChannel served, Thread reader, Future<String> outcome) {}
        var connections = new ArrayList<Connection>();
        for (int i = 0; i < 100; i++) {
            SocketChannel client = SocketChannel.open(server.getLocalAddress()), served = server.accept();
            var outcome = new FutureTask<>(() -> Exhausted.outcome(() -> served.read(ByteBuffer.allocate(1))));
            var reader = new Thread(outcome);
            reader.setDaemon(true);
            reader.start();
            while (Arrays.stream(reader.getStackTrace()).noneMatch(frame -> frame.getMethodName().equals("read0"))) Thread.sleep(1);
            connections.add(new Connection(client, served, reader, outcome));
        }
        var outcomes = new TreeMap<String, Integer>();
        for (int i = 0; i < 90; i++) { // the rest still wait at the exit
            Connection c = connections.get(i);
            switch (i % 3) {
                case 0 -> c.client.write(ByteBuffer.allocate(1));
                case 1 -> c.reader.interrupt();
                default -> c.served.close();
            }
            outcomes.merge(c.outcome.get(), 1, Integer::sum);
        }
        System.out.println(outcomes);
    }

    /** Drops about 1 GB of streams without ending them, while the Java heap hardly grows. */
    static void streams() throws Exception {
        Deflater kept = new Deflater();
        byte[] dictionary = new byte[32 << 10];
        var droppers = new ArrayList<Thread>();
        for (int i = 0; i < 4; i++) {
            droppers.add(new Thread(() -> {
                for (int n = 0; n < 750; n++) {
                    new Deflater().setDictionary(dictionary); // untouched pages would cost nothing
                    new Inflater();
                }
            }));
            droppers.get(i).start();
        }
        for (Thread dropper : droppers) dropper.join();
        String peak = Files.readAllLines(Path.of("/proc/self/status")).stream().filter(line -> line.startsWith("VmHWM")).findAny().get();
        System.out.println(Long.parseLong(peak.replaceAll("\\D", "")) < 300 << 10 ? "bounded" : peak);
        kept.finish();
        System.out.println("kept: " + kept.deflate(new byte[16]));
    }

    /** Streams that are ended in time need no collection. */
    static void endedStreams() {
        for (int i = 0; i < 500; i++) new Deflater().end();
    }
}
