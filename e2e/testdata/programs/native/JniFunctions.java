import java.io.*;
import java.lang.reflect.*;
import java.nio.*;
import java.util.*;
import java.util.concurrent.Callable;

/** Calls the functions of the JNIEnv's table. The C side prints through say. */
public class JniFunctions {
    static void say(String line) { System.out.println(line); }
    static void show(String label, Object value) {
        say(label + ": " + (value instanceof Object[] a ? Arrays.deepToString(a) : escape(String.valueOf(value))));
    }
    static String escape(String s) {
        var escaped = new StringBuilder();
        for (char c : s.toCharArray()) escaped.append(c >= ' ' && c < 127 ? "" + c : String.format("\\u%04x", (int) c));
        return escaped.toString();
    }
    static void attempt(String label, Callable<Object> call) {
        try { show(label, call.call()); } catch (Throwable e) { show(label, e); }
    }

    interface Named { String NAME = new String("constant"); default Object name() { return "default"; } }
    static abstract class Shape { abstract void draw(); }
    static class Lazy { static { say("Lazy is initialised"); } }
    static class Broken { static { if (true) throw new IllegalStateException("broken"); } }
    public static class Defined { public String toString() { return "defined"; } }
    static class Odd extends Exception { Odd() {} }

    static class Base implements Named {
        Object Object; boolean Boolean; byte Byte; char Char; short Short; int Int; volatile long Long; float Float; double Double;
        static Object sObject; static boolean sBoolean; static byte sByte; static char sChar; static short sShort;
        static volatile int sInt; static long sLong; static float sFloat; static double sDouble;

        Base() {}
        Base(boolean z, byte b, char c, short s, int i, long j, float f, double d, Object l,
             int i2, double d2, double d3, double d4, double d5, double d6, double d7, float f2, long j2) {
            Object = Arrays.asList(z, b, (int) c, s, i, j, f, d, l, i2, d2, d3, d4, d5, d6, d7, f2, j2);
        }
        Object Object(int x) { return "base " + x; }
        boolean Boolean(int x) { return x > 0; }
        byte Byte(int x) { return (byte) -x; }
        char Char(int x) { return (char) -x; }
        short Short(int x) { return (short) -x; }
        int Int(int x) { return -x; }
        long Long(int x) { return (long) -x << 33; }
        float Float(int x) { return x / 4f; }
        double Double(int x) { return x / 8d; }
        void Void(int x) { say("base " + x); }
        static Object sObject(int x) { return "static " + x; }
        static boolean sBoolean(int x) { return x > 1; }
        static byte sByte(int x) { return (byte) (x << 6); }
        static char sChar(int x) { return (char) (x << 14); }
        static short sShort(int x) { return (short) (x << 14); }
        static int sInt(int x) { return x << 30; }
        static long sLong(int x) { return (long) x << 62; }
        static float sFloat(int x) { return x / 16f; }
        static double sDouble(int x) { return x / 32d; }
        static void sVoid(int x) { say("static " + x); }
        int fail() { throw new IllegalStateException("from Java"); }
        public String toString() {
            return Arrays.asList(Object, Boolean, Byte, (int) Char, Short, Int, Long, Float, Double).toString()
                + Arrays.asList(sObject, sBoolean, sByte, (int) sChar, sShort, sInt, sLong, sFloat, sDouble);
        }
    }

    static class Derived extends Base {
        Object Object(int x) { return "derived " + x; }
        boolean Boolean(int x) { return false; }
        byte Byte(int x) { return 11; }
        char Char(int x) { return 12; }
        short Short(int x) { return 13; }
        int Int(int x) { return 14; }
        long Long(int x) { return 15; }
        float Float(int x) { return 16; }
        double Double(int x) { return 17; }
        void Void(int x) { say("derived " + x); }
    }

    static native int version();
    static native void calls(Base derived, Class<?> base);
    static native void fields(Base object, Class<?> base);
    static native void arrays();
    static native void strings(String s);
    static native void classes(byte[] defined, ClassLoader loader);
    static native void exceptions(Base object);
    static native void monitors(Object lock);
    static native void buffers(Object direct, Object heap);
    static native Object reflect(Object member, Class<?> holder, boolean isStatic);
    static native Object allocate(Class<?> c);
    static native Object module(Object c);
    static native boolean isVirtual(Object thread);
    static native long longLength(String s);
    static native void store(Object[] array, int index, Object value);

    public static void main(String[] args) throws Exception {
        System.loadLibrary("JniFunctions");
        int release = Runtime.version().feature();
        show("version", version() == (release >= 24 ? 0x180000 : release >= 21 ? 0x150000 : 0xa0000));
        calls(new Derived(), Base.class);
        fields(new Derived(), Base.class);
        arrays();
        for (String s : new String[] {"", "plain", "gr\u00f6\u00dfe\0!", "\u20ac\ud83d\ude00\ud800x"}) {
            strings(s);
            if (release >= 24 && longLength(s) != modifiedSize(s)) say("wrong length");
        }
        try (InputStream in = JniFunctions.class.getResourceAsStream("JniFunctions$Defined.class")) {
            classes(in.readAllBytes(), new ClassLoader(null) {});
        }
        var described = new ByteArrayOutputStream();
        System.setErr(new PrintStream(described, true));
        exceptions(new Base());
        say(described.toString().strip());
        monitors(new Object());
        buffers(ByteBuffer.allocateDirect(16).put(3, (byte) 42).slice(3, 5), ByteBuffer.allocate(4));
        for (Object member : new Object[] {Base.class.getDeclaredField("Int"), Base.class.getDeclaredField("sLong"),
                Base.class.getDeclaredMethod("sVoid", int.class), Base.class.getDeclaredConstructor()}) {
            Object again = reflect(member, Base.class, Modifier.isStatic(((Member) member).getModifiers()));
            show("reflected " + member.equals(again), again);
        }
        for (Class<?> c : new Class<?>[] {Derived.class, Shape.class, Named.class, int[].class, int.class, Class.class}) {
            attempt("AllocObject", () -> allocate(c));
        }
        attempt("GetModule", () -> module(int[].class));
        attempt("GetModule", () -> module(Base.class) == Base.class.getModule());
        attempt("GetModule", () -> module(null));
        attempt("GetModule", () -> module("no class"));
        for (Object[] array : new Object[][] {new String[1], new String[1][], new int[1][], new Object[0], new Number[1]}) {
            attempt("store", () -> { store(array, 0, 1); return array; });
        }
        if (release >= 21) {
            Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
            Runnable check = () -> { if (!isVirtual(Thread.currentThread())) say("not virtual"); };
            ((Thread) Class.forName("java.lang.Thread$Builder").getMethod("start", Runnable.class).invoke(builder, check)).join();
            if (isVirtual(Thread.currentThread()) || isVirtual(null)) say("virtual");
        }
    }

    static int modifiedSize(String s) throws IOException {
        var bytes = new ByteArrayOutputStream();
        new DataOutputStream(bytes).writeUTF(s);
        return bytes.size() - 2;
    }
}
