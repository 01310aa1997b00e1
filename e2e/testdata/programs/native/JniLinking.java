import java.io.*;
import java.nio.file.*;
import java.util.concurrent.*;

/** How libraries are loaded and unloaded, and how methods find their functions. */
public class JniLinking {
    static String folder = System.getProperty("java.library.path");
    static void say(String line) { System.out.println(line.replace(folder, "").replace(System.getProperty("user.dir"), "")); }
    static void show(String label, Object value) { say(label + ": " + value); }
    static void attempt(String label, Callable<Object> call) {
        try { show(label, call.call()); } catch (Throwable e) { show(label, e); }
    }

    static native int over(int x);
    static native int over(String[] x, long y);
    static native int under_sc\u00f6re$();
    static native int missing(int[] x);
    static native int registered();
    static native void register(int how);
    static native boolean truth(int bits);
    static native byte narrow(int bits);
    native double spread(byte b, float f1, char c, double d2, short s, float f3, long j, double d4, Object o, float f5,
        boolean z, double d6, int i, float f7, double d8, float f9, Object none, double d10);
    static synchronized native boolean locked();
    static native int recurse(int depth);
    static native void print();
    static native long duplicate(long text);
    static native void free(long address);

    static int recurseInJava(int depth) { return recurse(depth + 1); }

    public static class Plugin {
        public static void load(String path) { System.load(path); }
    }

    static void loadAsPlugin(Path library) throws Exception {
        byte[] bytes = JniLinking.class.getResourceAsStream("JniLinking$Plugin.class").readAllBytes();
        Class<?> plugin = new ClassLoader(null) {
            Class<?> define() { return defineClass(null, bytes, 0, bytes.length); }
        }.define();
        try {
            plugin.getMethod("load", String.class).invoke(null, library.toString());
        } catch (java.lang.reflect.InvocationTargetException e) {
            show("plugin", e.getCause());
        }
    }

    static final Semaphore unloaded = new Semaphore(0);

    public static void main(String[] args) throws Exception {
        attempt("too early", () -> over(1));
        System.loadLibrary("JniLinking");
        attempt("names", () -> over(1) + " " + over(null, 2) + " " + under_sc\u00f6re$());
        attempt("missing", () -> missing(null));
        for (int how = 0; how < 4; how++) {
            int sum = 0;
            try {
                for (int i = 0; i < 3000; i++) sum += registered();
                show("registered", sum);
            } catch (UnsatisfiedLinkError e) { show("registered", e); }
            register(how);
        }
        double sum = 0;
        for (int i = 0; i < 3000; i++) {
            sum += new JniLinking().spread((byte) -1, 1, '\uffff', 2, (short) -2, 3, 1L << 40, 4, "o", 5, true, 6, i, 7, 8, 9, null, 10);
            sum += (truth(i) ? 1 : 0) + narrow(i);
        }
        show("arguments", sum);
        show("locked", locked());
        attempt("recursion", () -> recurse(0));

        var field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        var unsafe = (sun.misc.Unsafe) field.get(null);
        long text = unsafe.allocateMemory(2);
        unsafe.putShort(text, (short) 'x');
        long copy = unsafe.reallocateMemory(duplicate(text), 1 << 20);
        show("one heap for C and Unsafe", (char) unsafe.getByte(copy));
        free(text);
        unsafe.freeMemory(copy);

        Path original = Path.of(folder, "libJniLinking.so"), here = Path.of("").toAbsolutePath();
        loadAsPlugin(original);
        loadAsPlugin(Files.copy(original, here.resolve("libzip.so"))); // the name of one of the JDK's
        while (!unloaded.tryAcquire(10, TimeUnit.MILLISECONDS)) System.gc();
        say("unloaded");
        System.setProperty("version", "65539");
        attempt("version", () -> { System.load(Files.copy(original, here.resolve("libodd.so")).toString()); return null; });
        try {
            System.load(Files.write(here.resolve("libbad.so"), new byte[100]).toString());
        } catch (UnsatisfiedLinkError e) { show("no library", e.getMessage().contains("invalid ELF header")); }
        print();
    }
}
