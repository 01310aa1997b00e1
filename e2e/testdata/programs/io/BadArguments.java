import java.io.*;
import java.lang.management.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.*;
import java.nio.file.*;
import java.security.*;
import java.util.*;
import java.util.zip.*;

/** What natives say to null, to bounds that overflow and to closed descriptors. */
public class BadArguments {
    interface Attempt { void run() throws Throwable; }

    static final int MAX = Integer.MAX_VALUE;

    static void attempt(String name, Attempt... attempts) {
        System.out.print(name + ":");
        for (Attempt attempt : attempts) {
            try {
                attempt.run();
                System.out.print(" ok");
            } catch (Throwable e) {
                System.out.print(" " + e.getClass().getSimpleName());
            }
        }
        System.out.println();
    }

    public static void main(String[] args) throws Exception {
        Path file = Files.write(Files.createTempFile("arguments", null), new byte[1 << 16]);
        try {
            language();
            reflection();
            management();
            streams(file.toFile());
        } finally {
            Files.delete(file);
        }
    }

    @SuppressWarnings("removal")
    static void language() {
        int[] ints = new int[4];
        attempt("arraycopy", () -> System.arraycopy(null, 0, ints, 0, 0), () -> System.arraycopy(ints, 0, null, 0, 0),
            () -> System.arraycopy(ints, MAX, ints, 0, MAX), () -> System.arraycopy(ints, 0, ints, 1, MAX), () -> System.arraycopy("", 0, "", 0, 0));
        attempt("system", () -> System.mapLibraryName(null), () -> System.mapLibraryName("x".repeat(300)), () -> System.identityHashCode(null),
            () -> System.loadLibrary("a\0b"), () -> System.load("/\0"), () -> Runtime.getRuntime().exec(new String[] {""}));
        attempt("thread", () -> Thread.holdsLock(null), () -> Thread.sleep(-1), () -> ints.wait(-1), () -> ints.notify(),
            () -> new Thread(null, null, "", Long.MIN_VALUE).start(), () -> new Thread().getStackTrace());
        attempt("privileged", () -> AccessController.doPrivileged((PrivilegedAction<?>) null));
        attempt("names", () -> Class.forName(null), () -> Class.forName(""), () -> Class.forName("["), () -> Class.forName("[L;"), () -> Class.forName("[V"),
            () -> Class.forName("[".repeat(256) + "I"), () -> Class.forName("x".repeat(70000)), () -> Class.forName("[L", false, null), () -> Class.forName("a\0"));
        new ClassLoader() {{
            byte[] bytes = new byte[8];
            attempt("define", () -> defineClass("A", null, 0, 0), () -> defineClass("A", bytes, -1, 2), () -> defineClass("A", bytes, 0, -1),
                () -> defineClass("A", bytes, MAX, MAX), () -> defineClass("A", bytes, 1, 8), () -> defineClass(null, bytes, 8, 0),
                () -> defineClass("A", ByteBuffer.allocateDirect(0), null), () -> findLoadedClass(null), () -> findLoadedClass(""),
                () -> findLoadedClass("["), () -> findSystemClass(null), () -> setSigners(int.class, null), () -> getPackage(""));
        }};
    }

    static void reflection() throws Exception {
        int[] ints = new int[4];
        attempt("new array", () -> Array.newInstance(null, 1), () -> Array.newInstance(void.class, 1), () -> Array.newInstance(int.class, -1),
            () -> Array.newInstance(int.class, (int[]) null), () -> Array.newInstance(int.class), () -> Array.newInstance(int.class, new int[256]),
            () -> Array.newInstance(int.class, 0, -1), () -> Array.newInstance(null, 1, 1), () -> Array.newInstance(void.class, 1, 1),
            () -> Array.newInstance(Array.newInstance(int.class, new int[255]).getClass(), 1), () -> Array.newInstance(long.class, MAX));
        attempt("element", () -> Array.getLength(null), () -> Array.getLength(""), () -> Array.get(null, 0), () -> Array.get(ints, -1), () -> Array.get(ints, 4),
            () -> Array.getByte(ints, 0), () -> Array.getInt(new Object[1], 0), () -> Array.set(ints, 0, null), () -> Array.set(ints, 9, ""),
            () -> Array.set(new String[1], 0, 1), () -> Array.setLong(ints, 0, 1), () -> Array.setInt(new Object[1], 0, 1), () -> Array.setInt("", 0, 1));
        Method charAt = String.class.getMethod("charAt", int.class);
        attempt("invoke", () -> charAt.invoke(null, 0), () -> charAt.invoke(1, 0), () -> charAt.invoke("a"), () -> charAt.invoke("a", (Object[]) null),
            () -> charAt.invoke("a", (Object) null), () -> charAt.invoke("a", 0L), () -> String.class.getConstructor(String.class).newInstance(1));
        attempt("class", () -> String.class.isAssignableFrom(null), () -> int.class.isInstance(null), () -> java.lang.reflect.Array.newInstance(void.class, 0), () -> int.class.getNestMembers(),
            () -> int[].class.getRecordComponents(), () -> void.class.getPermittedSubclasses(), () -> int.class.desiredAssertionStatus(), () -> int[].class.getSigners());
    }

    static void management() {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        var diagnostic = ManagementFactory.getPlatformMXBean(com.sun.management.HotSpotDiagnosticMXBean.class);
        attempt("management", () -> threads.getThreadInfo(null), () -> threads.getThreadInfo(-1), () -> threads.getThreadInfo(Long.MAX_VALUE, MAX),
            () -> threads.getThreadInfo(new long[0], true, true), () -> threads.getThreadCpuTime(new long[] {1, Long.MAX_VALUE}),
            () -> threads.getThreadAllocatedBytes(new long[] {Long.MAX_VALUE}), () -> threads.dumpAllThreads(true, true, -1),
            () -> diagnostic.getVMOption(null), () -> diagnostic.getVMOption(""), () -> diagnostic.setVMOption("", ""));
        attempt("handles", () -> ProcessHandle.of(Long.MAX_VALUE), () -> ProcessHandle.of(-1), () -> NetworkInterface.getByName(""),
            () -> NetworkInterface.getByName("x".repeat(999)), () -> NetworkInterface.getByIndex(MAX));
    }

    static void streams(File file) throws Exception {
        byte[] b = new byte[4];
        var in = new FileInputStream(file);
        var out = new FileOutputStream(file, true);
        var random = new RandomAccessFile(file, "rw");
        for (int round = 0; round < 2; round++, in.close(), out.close(), random.close()) {
            attempt("input", () -> in.read(null, 0, 0), () -> in.read(b, -1, 1), () -> in.read(b, 1, MAX), () -> in.read(b, 4, 0), () -> in.read(b, 0, -1),
                () -> in.read(), () -> in.skip(Long.MIN_VALUE), () -> in.available(), () -> in.readAllBytes(), () -> in.getFD().sync());
            attempt("output", () -> out.write(null, 0, 0), () -> out.write(b, MAX, MAX), () -> out.write(b, 5, 0), () -> out.write(b, 0, 0), () -> out.write(1));
            attempt("random", () -> random.read(null, 0, 1), () -> random.write(b, 2, 3), () -> random.seek(-1), () -> random.setLength(-1),
                () -> random.length(), () -> random.getFilePointer(), () -> random.writeBytes("a"), () -> random.getChannel().read(ByteBuffer.wrap(b), Long.MAX_VALUE));
        }
        attempt("descriptor", () -> new FileInputStream(new FileDescriptor()).read(), () -> new FileOutputStream(new FileDescriptor()).getChannel().size(),
            () -> new FileInputStream(new FileDescriptor()).getChannel().read(ByteBuffer.wrap(b)), () -> new FileDescriptor().sync());
        File tooLong = new File(file, "x".repeat(5000));
        attempt("paths", () -> new FileInputStream(tooLong), () -> tooLong.getCanonicalPath(), () -> tooLong.list(), () -> tooLong.createNewFile(),
            () -> new FileInputStream(""), () -> new File("").getCanonicalPath(), () -> Files.size(tooLong.toPath()), () -> tooLong.toPath().toRealPath());
        attempt("zip", () -> new Deflater(99), () -> new Inflater().setDictionary(b), () -> new Deflater().setDictionary(ByteBuffer.allocateDirect(0)),
            () -> new Inflater().inflate(ByteBuffer.allocateDirect(0)), () -> new CRC32().update(b, 1, MAX), () -> new CRC32C().update(b, MAX, 2));
    }
}
