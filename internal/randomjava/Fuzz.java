import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Runs the random programs that the arguments name, and prints a checksum for each of their tested methods. */
public abstract class Fuzz {
    /** A method stays in phase 0 until it has been optimized, and then passes through phases 1 to 3. */
    static final int WARM_TICKS = 1400, PHASE_TICKS = 200, TICKS = WARM_TICKS + 3 * PHASE_TICKS;

    static long checksum;
    static int tick, phase;
    /** Trouble changes these, so that an index, a divisor or a loop's limit goes wrong without any branch. */
    static int mask, one, limit;

    record Pair(int first, long second) {}

    static final Pair PAIR = new Pair(-7, 1L << 40);

    static final class Failure extends RuntimeException {
        Failure(int code) { super("code " + code); }
    }

    static final Failure PREALLOCATED = new Failure(0);
    // The first element of each is harmless, and the second causes an exception.
    static final Object[] TEXT_OR_NUMBER = {"text", 1};
    static final int[][] ARRAY_OR_NULL = {{1}, null};

    /** Objects escape to here. */
    static Object sink;

    /** Returns the names of the tested methods. */
    abstract String[] methods();
    /** Calls a tested method. It advances the clock at least once. */
    abstract void run(int method);
    /** Gives every field a new, harmless value. */
    abstract void reset();
    /** Spoils one value. */
    abstract void trouble(int choice);
    /** Adds every field to the checksum. */
    abstract void digest();

    private static Fuzz current;
    private static boolean troubled;
    /** The first tick that may have trouble. */
    int calmTicks;

    static void advance() {
        tick++;
        phase = tick < WARM_TICKS ? 0 : Math.min(3, 1 + (tick - WARM_TICKS) / PHASE_TICKS);
        if (tick % PHASE_TICKS == 0) catches = 0;
        if (troubled || tick % 23 == 0) {
            current.digest();
            restart();
        }
        limit = tick % 9;
        troubled = tick >= current.calmTicks && tick % (phase == 0 ? 37 : 11) == 0;
        if (troubled) {
            int choice = (int) noise() >>> 1;
            switch (choice % 8) {
                case 0 -> mask = 15;
                case 1 -> one = 0;
                case 2 -> limit = 9;
                default -> current.trouble(choice / 8);
            }
        }
    }

    private static void restart() {
        mask = 7;
        one = 1;
        current.reset();
    }

    private static long noiseState;

    /** Returns a pseudo-random number of any magnitude. */
    static long noise() {
        long x = noiseState = noiseState * 6364136223846793005L + 1442695040888963407L;
        return (x ^ x << 29 ^ x >>> 31) >> (x >>> 58);
    }

    /** Returns a number that is often small, or next to a power of two. */
    static long anyLong() {
        long x = noise();
        int bits = (int) (noiseState >>> 32);
        return switch (bits & 7) {
            case 0 -> (1L << (bits >> 3)) + x % 2;
            case 1 -> (-1L << (bits >> 3)) + x % 2;
            case 2 -> Long.MIN_VALUE + x % 3;
            case 3 -> x % 20;
            default -> x;
        };
    }

    static int anyInt() {
        long x = anyLong();
        return (int) ((noiseState & 3L << 40) == 0 ? x >> 32 : x);
    }

    private static final double[] EDGES = {0.0, -0.0, Double.NaN, 1, -1, 0.5, -0.5, 2.5, 0.49999999999999994, 0x1p31, -0x1p31, 0x1p63,
        Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, Double.MAX_VALUE, Float.MIN_VALUE, 0.0, -0.0};

    static double anyDouble() {
        long x = noise();
        return x < 0 ? EDGES[(int) (noiseState >>> 40) % EDGES.length] : (x - 99) / 48.0;
    }

    // These hide a constant from javac, but not from an optimizer that inlines.
    static int hide(int x) { return x; }
    static long hide(long x) { return x; }
    static float hide(float x) { return x; }
    static double hide(double x) { return x; }

    static VarHandle fieldHandle(Class<?> holder, String name, Class<?> type) {
        try {
            return MethodHandles.lookup().findVarHandle(holder, name, type);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static void mix(long x) { checksum = (checksum ^ checksum >>> 29 ^ x) * 0x9E3779B97F4A7C15L + 1; }
    static void mix(boolean x) { mix(x ? 1 : 2); }
    // Not the raw bits: Java does not say which NaN an operation yields.
    static void mix(double x) { mix(Double.doubleToLongBits(x)); }

    static void mix(Object x) {
        if (x == null) mix(3);
        else if (x instanceof Number || x instanceof String || x instanceof Character || x instanceof Boolean) mix(x.hashCode());
        else mix(x.getClass().getName().hashCode());
    }

    private static int catches;

    /** Messages and stack traces are slow, so where exceptions are frequent only some of them count. */
    static void caught(RuntimeException e) {
        mix(e);
        if (++catches > 12 && catches % 13 != 0) return;
        mix(e.getMessage());
        for (StackTraceElement frame : e.getStackTrace()) {
            mix(frame.getMethodName());
            mix(frame.getLineNumber());
        }
    }

    private static String test(int method) {
        checksum = noiseState = tick = phase = limit = catches = 0;
        troubled = false;
        sink = null;
        restart();
        int escaped = 0;
        while (tick < TICKS) {
            try {
                current.run(method);
            } catch (RuntimeException e) {
                caught(e);
                escaped++;
            }
        }
        current.digest();
        return "checksum " + Long.toHexString(checksum) + " escaped " + escaped;
    }

    public static void main(String[] programs) throws ReflectiveOperationException {
        for (String program : programs) {
            current = (Fuzz) Class.forName(program).getDeclaredConstructor().newInstance();
            String[] methods = current.methods();
            for (int i = 0; i < methods.length; i++) System.out.println(program + "." + methods[i] + " " + test(i));
        }
    }
}
