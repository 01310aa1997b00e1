import java.io.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.file.*;
import java.util.*;
import java.util.jar.*;
import java.util.zip.*;

/** java.util.zip on arrays and direct buffers, gzip, and jars. */
public class Archives {
    static ByteBuffer buffer(boolean direct, int size) { return direct ? ByteBuffer.allocateDirect(size) : ByteBuffer.allocate(size); }

    static void run() throws Exception {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 5000; i++) text.append(i * i % 977).append(" bottles\n");
        byte[] data = text.toString().getBytes();

        for (Checksum sum : List.of(new CRC32(), new Adler32())) {
            sum.update(0x1F0);
            sum.update(data, 3, 1000);
            sum.update(buffer(true, data.length).put(data).position(7));
            show(sum.getClass().getSimpleName(), sum::getValue);
        }
        for (int kinds = 0; kinds < 4; kinds++) {
            boolean plainDirect = (kinds & 1) != 0, packedDirect = (kinds & 2) != 0;
            ByteBuffer packed = buffer(packedDirect, data.length), back = buffer(plainDirect, data.length);
            Deflater deflater = new Deflater(1);
            deflater.setDictionary(buffer(plainDirect, 8).put(" bottles".getBytes()).flip());
            deflater.setInput(buffer(plainDirect, 9000).put(data, 0, 9000).flip());
            deflater.deflate(packed, Deflater.SYNC_FLUSH);
            deflater.setLevel(Deflater.DEFAULT_COMPRESSION);
            deflater.setStrategy(Deflater.FILTERED);
            deflater.setInput(data, 9000, data.length - 9000);
            deflater.finish();
            while (!deflater.finished()) deflater.deflate(packed);
            Inflater inflater = new Inflater();
            inflater.setInput(packed.put((byte) 0).flip());
            show("dictionary", () -> inflater.inflate(back) + " " + inflater.needsDictionary() + " " + inflater.getAdler());
            show("wrong dictionary", () -> { inflater.setDictionary(data); return null; });
            inflater.setDictionary(" bottles".getBytes());
            show("inflated", () -> inflater.inflate(back) + " " + inflater.finished() + " " + inflater.getRemaining()
                    + " " + back.flip().equals(ByteBuffer.wrap(data)) + " " + (inflater.getAdler() == deflater.getAdler()));
            deflater.end();
            inflater.end();
        }
        Inflater inflater = new Inflater();
        inflater.setInput(data);
        show("bad data", () -> inflater.inflate(new byte[10]));
        show("consumed", inflater::getBytesRead);
        inflater.reset();
        show("reset", inflater::getAdler);
        show("bad level", () -> new Deflater(12));

        ByteArrayOutputStream members = new ByteArrayOutputStream();
        for (int i = 0; i < 2; i++) {
            try (OutputStream out = new GZIPOutputStream(members)) { out.write(data); }
        }
        byte[] gzip = members.toByteArray();
        show("gzip", () -> new String(new GZIPInputStream(new ByteArrayInputStream(gzip)).readAllBytes()).equals(text + "" + text));
        show("cut gzip", () -> new GZIPInputStream(new ByteArrayInputStream(gzip, 0, 100)).readAllBytes());

        Path jar = dir.resolve("a.jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), new Manifest());
                InputStream guest = Archives.class.getResourceAsStream("Archives$Guest.class")) {
            out.putNextEntry(new JarEntry("text"));
            out.write(data);
            out.putNextEntry(new JarEntry("Archives$Guest.class"));
            guest.transferTo(out);
        }
        try (JarFile file = new JarFile(jar.toFile())) {
            show("jar", () -> Collections.list(file.entries()) + " " + Arrays.equals(data, file.getInputStream(file.getEntry("text")).readAllBytes()));
        }
        try (JarInputStream in = new JarInputStream(Files.newInputStream(jar))) {
            show("jar stream", () -> in.getNextEntry() + " " + in.readAllBytes().length + " " + in.getNextEntry());
        }
        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
            show("class", () -> loader.loadClass("Archives$Guest").getClassLoader() == loader);
        }
        show("not a zip", () -> new ZipFile(Files.write(dir.resolve("plain"), data).toFile()));
    }

    static class Guest { }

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
