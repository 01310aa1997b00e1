import java.io.*;
import java.nio.file.*;
import java.util.*;

/** File streams, RandomAccessFile and File, with the texts of their errors. */
public class Streams {
    static void run() throws Exception {
        File file = new File(dir.toFile(), "data");
        byte[] big = new byte[700_001];
        new Random(1).nextBytes(big);
        try (FileOutputStream out = new FileOutputStream(file)) {
            out.write(0x1FF);
            out.write(big, 1, big.length - 1);
            out.getFD().sync();
            show("write beyond", () -> { out.write(big, 5, big.length); return null; });
            show("write null", () -> { out.write(null, 0, 1); return null; });
        }
        try (FileOutputStream out = new FileOutputStream(file, true)) {
            out.write("end".getBytes());
        }
        FileInputStream in = new FileInputStream(file);
        byte[] back = new byte[big.length];
        show("first", () -> in.read() + " " + in.available());
        show("one read", () -> in.read(back, 1, big.length - 1) + " " + Arrays.equals(back, 1, back.length, big, 1, big.length));
        show("rest", () -> new String(in.readAllBytes()) + " " + in.read() + " " + in.read(back) + " " + in.read(back, 0, 0));
        show("skip", () -> in.skip(-2) + " " + in.read() + " " + in.skip(10) + " " + in.available());
        show("skip before start", () -> in.skip(-9_000_000));
        show("overflowing range", () -> in.read(back, 1, Integer.MAX_VALUE));
        show("write to input", () -> { new FileOutputStream(in.getFD()).write(1); return null; });
        in.close();
        show("closed", () -> in.read());
        show("closed available", () -> in.available());
        show("closed sync", () -> { in.getFD().sync(); return null; });
        show("missing", () -> new FileInputStream(dir + "/missing"));
        show("directory", () -> new FileInputStream(dir.toFile()));
        show("below a file", () -> new FileOutputStream(file + "/x"));
        show("long name", () -> new File(dir + "/" + "n".repeat(300)).createNewFile());
        show("full", () -> { try (var out = new FileOutputStream("/dev/full")) { out.write(1); } return null; });
        show("device", () -> { try (var zero = new FileInputStream("/dev/zero")) { return zero.read(back); } });
        show("sizeless", () -> { try (var status = new FileInputStream("/proc/self/status")) { return status.readAllBytes().length > 0; } });

        try (RandomAccessFile random = new RandomAccessFile(dir + "/random", "rws")) {
            random.writeLong(0x0102030405060708L);
            random.seek(100);
            random.writeUTF("far");
            show("length", () -> random.length() + " " + random.getFilePointer());
            random.setLength(6);
            show("shortened", () -> random.length() + " " + random.getFilePointer() + " " + random.read());
            random.seek(2);
            random.setLength(20);
            show("lengthened", () -> random.getFilePointer() + " " + Long.toHexString(random.readLong()));
            show("negative length", () -> { random.setLength(-1); return null; });
        }
        try (RandomAccessFile random = new RandomAccessFile(file, "r")) {
            show("read only", () -> { random.write(1); return null; });
        }

        File sub = new File(dir.toFile(), "a/b"), missing = new File(dir.toFile(), "missing");
        show("mkdirs", () -> sub.mkdirs() + " " + sub.mkdir() + " " + sub.isDirectory() + " " + sub.isFile() + " " + sub.list().length);
        show("create", () -> new File(sub, "f").createNewFile() + " " + new File(sub, "f").createNewFile() + " " + sub.delete());
        show("create below missing", () -> new File(missing, "f").createNewFile());
        show("of missing", () -> missing.exists() + " " + missing.length() + " " + missing.lastModified() + " " + missing.list()
                + " " + missing.canRead() + " " + missing.getTotalSpace() + " " + missing.setReadOnly() + " " + missing.delete());
        show("time", () -> file.setLastModified(1_234_567_890_123L) + " " + file.lastModified() + " " + file.length());
        show("permissions", () -> {
            file.setReadable(true, false);
            file.setExecutable(true);
            file.setReadOnly();
            return file.canExecute() + " " + new TreeSet<>(Files.getPosixFilePermissions(file.toPath()));
        });
        show("space", () -> file.getTotalSpace() > 0 && file.getTotalSpace() >= file.getFreeSpace());
        Files.createSymbolicLink(dir.resolve("link"), Path.of("a/b"));
        Files.createSymbolicLink(dir.resolve("loop"), Path.of("loop"));
        for (String name : List.of("link/..", "link/./f", "link/x/../y", "missing/../a", "data/x", "loop", "loop/x")) {
            show("canonical " + name, () -> new File(dir.toFile(), name).getCanonicalPath());
        }
        show("rename", () -> file.renameTo(new File(sub, "g")) + " " + file.renameTo(missing) + " " + new TreeSet<>(List.of(sub.list())));
        for (int i = 0; i < 600; i++) new File(sub, "entry-with-a-long-name-" + i).createNewFile();
        show("many", () -> new HashSet<>(List.of(sub.list())).size());

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(new Saved());
        }
        show("serialized", () -> ObjectStreamClass.lookup(Saved.class).getSerialVersionUID() + " "
                + ((Saved) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject()).values[1]);
        show("console", () -> System.console());
    }

    static class Saved implements Serializable {
        static final Object INITIALIZED = new Object();
        double[] values = {1.5, -2.5};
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
