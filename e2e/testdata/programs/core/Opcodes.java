import java.util.Arrays;
import java.util.function.Supplier;

/** Every opcode that javac emits, on the values at the edges of each type. */
public class Opcodes {
    static final int[] INTS = {0, 1, -1, 2, 7, -7, 31, 32, 33, 63, 64, 128, 0x8000, 16777217, Integer.MAX_VALUE, Integer.MIN_VALUE};
    static final long[] LONGS = {0, 1, -1, 7, -7, 1L << 31, 1L << 32, (1L << 53) + 1, 0x4000004000000001L, Long.MAX_VALUE, Long.MIN_VALUE};
    static final float[] FLOATS = {0f, -0f, 1f, 2f, -2.5f, 0.1f, 2147483648f, -3e9f, 1e19f, Float.MIN_VALUE, Float.MAX_VALUE,
        Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, Float.NaN};
    static final double[] DOUBLES = {0d, -0d, 1d, -2.5, 0.1, 2147483647.5, -2147483648.5, 0x1p63, -1e19, 1e-46, Double.MIN_VALUE,
        Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN};

    static long[] sums = new long[32];
    static int column;

    static void add(long value) { sums[column] = (sums[column] ^ value) * 0x100000001B3L + (sums[column++] >>> 29); }
    static void add(float value) { add(Float.floatToIntBits(value)); }
    static void add(double value) { add(Double.doubleToLongBits(value)); }
    static void add(boolean value) { add(value ? 1 : 0); }

    /** Prints a checksum for each operation. */
    static void report(String operations) {
        String[] names = operations.split(" ");
        for (int i = 0; i < names.length; i++) System.out.println(names[i] + " " + Long.toHexString(sums[i]));
        sums = new long[32];
    }

    static void ints(int a, int b) {
        column = 0;
        add(a + b); add(a - b); add(a * b); add(b == 0 ? 0 : a / b); add(b == 0 ? 0 : a % b); add(-a);
        add(a & b); add(a | b); add(a ^ b); add(a << b); add(a >> b); add(a >>> b);
        add((long) a); add((float) a); add((double) a); add((byte) a); add((char) a); add((short) a);
        add(a == b); add(a != b); add(a < b); add(a <= b); add(a > b); add(a >= b);
        add(a == 0); add(a != 0); add(a < 0); add(a <= 0); add(a > 0); add(a >= 0);
    }

    static void longs(long a, long b) {
        column = 0;
        add(a + b); add(a - b); add(a * b); add(b == 0 ? 0 : a / b); add(b == 0 ? 0 : a % b); add(-a);
        add(a & b); add(a | b); add(a ^ b); add(a << b); add(a >> b); add(a >>> b);
        add((int) a); add((float) a); add((double) a); add(a == b); add(a < b); add(a > b);
    }

    static void floats(float a, float b) {
        column = 0;
        add(a + b); add(a - b); add(a * b); add(a / b); add(a % b); add(-a); add(a * b + a);
        add((int) a); add((long) a); add((double) a); add(a == b); add(a < b); add(a <= b); add(a > b); add(a >= b);
    }

    static void doubles(double a, double b) {
        column = 0;
        add(a + b); add(a - b); add(a * b); add(a / b); add(a % b); add(-a); add(a * b + a);
        add((int) a); add((long) a); add((float) a); add(a == b); add(a < b); add(a <= b); add(a > b); add(a >= b);
    }

    static void arithmetic() {
        for (int a : INTS) for (int b : INTS) ints(a, b);
        report("iadd isub imul idiv irem ineg iand ior ixor ishl ishr iushr i2l i2f i2d i2b i2c i2s "
            + "i== i!= i< i<= i> i>= ==0 !=0 <0 <=0 >0 >=0");
        for (long a : LONGS) for (long b : LONGS) longs(a, b);
        report("ladd lsub lmul ldiv lrem lneg land lor lxor lshl lshr lushr l2i l2f l2d l== l< l>");
        for (float a : FLOATS) for (float b : FLOATS) floats(a, b);
        report("fadd fsub fmul fdiv frem fneg fmuladd f2i f2l f2d f== f< f<= f> f>=");
        for (double a : DOUBLES) for (double b : DOUBLES) doubles(a, b);
        report("dadd dsub dmul ddiv drem dneg dmuladd d2i d2l d2f d== d< d<= d> d>=");
    }

    static void print(Object... values) { System.out.println(Arrays.deepToString(values)); }

    // Each rotates locals 0 to 4, to use the short and the plain form of its loads and stores.
    static int rotate(int a, int b, int c, int d, int e) { int t = a; a = b; b = c; c = d; d = e; e = t; return a - b * c + d * e; }
    static float rotate(float a, float b, float c, float d, float e) { float t = a; a = b; b = c; c = d; d = e; e = t; return a - b * c + d * e; }
    static String rotate(String a, String b, String c, String d, String e) { String t = a; a = b; b = c; c = d; d = e; e = t; return a + b + c + d + e; }
    static long rotate(long a, long b, long c) { long t = a; a = b; b = c; c = t; return a - b * c; }
    static double rotate(double a, double b, double c) { double t = a; a = b; b = c; c = t; return a - b * c; }
    static long odd(int unused, long a, long b) { long t = a; a = b; b = t; return a - b; }
    static double odd(int unused, double a, double b) { double t = a; a = b; b = t; return a - b; }

    static void constantsAndLocals() {
        print(null, -1, 0, 1, 2, 3, 4, 5, -128, 127, -32768, 32767, 32768, 0L, 1L, -2L, 0f, 1f, 2f, 3f, 0d, 1d, 2d, "s", int[].class);
        print(rotate(1, 2, 3, 4, 5), rotate(1f, 2f, 3f, 4f, 5f), rotate("a", "b", "c", "d", "e"));
        print(rotate(1L, 2L, 1L << 40), rotate(1d, 2d, 3d), odd(0, 1L, 1L << 40), odd(0, 1d, 4d));
        int n = Integer.MAX_VALUE;
        print(n += 1, n -= 128, n += 127, n += 32767, n -= 32768);
    }

    static int table(int key) {
        switch (key) { case -1: return 10; case 0: case 1: return 11; case 3: return 12; default: return 13; }
    }

    static int highTable(int key) {
        switch (key) { case Integer.MAX_VALUE - 2: return 1; case Integer.MAX_VALUE - 1: return 2; case Integer.MAX_VALUE: return 3; default: return 0; }
    }

    static int lookup(int key) {
        switch (key) { case Integer.MIN_VALUE: return 1; case -7: return 2; case 64: return 3; case Integer.MAX_VALUE: return 4; default: return 0; }
    }

    static int empty(int key) {
        switch (key) { default: return 9; }
    }

    static void attempt(Supplier<Object> action) {
        try {
            print(action.get());
        } catch (RuntimeException e) {
            print(e);
        }
    }

    static void arrays() {
        boolean[] z = {false, true};
        byte[] b = {1, -128};
        char[] c = {'a', 0xFFFF};
        short[] s = {1, -32768};
        int[] i = {1, -1};
        long[] j = {1, Long.MIN_VALUE};
        float[] f = {1, -0f};
        double[] d = {1, -0d};
        Object[] o = new String[] {"a", null};
        for (int index : new int[] {1, 2, -1, Integer.MIN_VALUE}) {
            attempt(() -> z[index] ^= true); attempt(() -> b[index]--); attempt(() -> (int) c[index]++);
            attempt(() -> --s[index]); attempt(() -> i[index] >>>= 1); attempt(() -> j[index]--);
            attempt(() -> f[index] *= 2); attempt(() -> d[index]++); attempt(() -> o[index] += "b");
            attempt(() -> j[index] = 5); attempt(() -> b[index] = 5); attempt(() -> o[index] = 1);
        }
        print(z, b, (int) c[1], s, i, j, f, d, o);
        attempt(() -> new int[2][1][2]);
        attempt(() -> new String[2][1][]);
        attempt(() -> new long[0][3][1]);
        attempt(() -> new byte[0][i[0] - 2]);
        attempt(() -> new double[1][1][1][1][1][1][1][1][1][2]);
        attempt(() -> new Object[i[0] - 5]);
        attempt(() -> 1L / (j[0] - 1));
        attempt(() -> 1L % (j[0] - 1));
        for (Object value : new Object[] {null, "s", i, o, new int[0][], new Runnable[0]}) {
            print(value instanceof Comparable, value instanceof Object[], value instanceof CharSequence[], value instanceof int[],
                value instanceof Cloneable, value instanceof Cloneable[], value == null, value != o);
            attempt(() -> (Object[]) value == value);
        }
    }

    boolean z; byte b; char c; short s; int i; long j; float f; double d; Object o;
    volatile boolean vz; volatile byte vb; volatile char vc; volatile short vs; volatile int vi;
    volatile long vj; volatile float vf; volatile double vd; volatile Object vo;
    static byte sb; static char sc; static long sj; static volatile short svs; static volatile double svd; static volatile Object svo;

    synchronized void fields() {
        print(z = vz = true, b = vb = -2, (int) (c = vc = 0xFFFE), s = vs = -3, i = vi = -4, j = vj = -5L << 40, f = vf = 6, d = vd = 7, o = vo = "o");
        print(z, b++, (int) c++, s++, i++, j++, f++, d++, o, vz, vb++, (int) vc++, vs++, vi++, vj++, vf++, vd++, vo);
        print(z, b, (int) c, s, i, j, f, d, vz, vb, (int) vc, vs, vi, vj, vf, vd);
        print(--sb, (int) --sc, --sj, --svs, --svd, svo = "v", sb, (int) sc, sj, svs, svd, svo);
        synchronized (this) { print(Thread.holdsLock(this)); }
    }

    static synchronized void failLocked() { throw new IllegalStateException("locked: " + Thread.holdsLock(Opcodes.class)); }

    public static void main(String[] args) {
        arithmetic();
        constantsAndLocals();
        for (int key : INTS) print(key, table(key), highTable(key), lookup(key), empty(key));
        arrays();
        Opcodes object = new Opcodes();
        object.fields();
        attempt(() -> { failLocked(); return null; });
        print(Thread.holdsLock(object), Thread.holdsLock(Opcodes.class));
    }
}
