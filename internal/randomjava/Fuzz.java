import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;

/** Runs the random cases, or those that the arguments name, and prints a checksum for each. */
public abstract class Fuzz {
    /** A case stays in phase 0 until it has been optimized, and then passes through phases 1 to 3. */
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

    /** Calls the random method. It advances the clock at least once. */
    abstract void run();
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
        if (troubled || tick % 5 == 0) {
            current.digest();
            restart();
        }
        troubled = tick >= current.calmTicks && tick % (phase == 0 ? 37 : 7) == 0;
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
        limit = tick % 9;
        current.reset();
    }

    private static long noiseState;

    /** Returns a pseudo-random number of any magnitude. */
    static long noise() {
        long x = noiseState = noiseState * 6364136223846793005L + 1442695040888963407L;
        return (x ^ x << 29 ^ x >>> 31) >> (x >>> 58);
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

    static void caught(RuntimeException e) {
        mix(e);
        mix(e.getMessage());
        for (StackTraceElement frame : e.getStackTrace()) {
            mix(frame.getMethodName());
            mix(frame.getLineNumber());
        }
    }

    public static void main(String[] names) {
        for (Fuzz each : Cases.all()) {
            String name = each.getClass().getName();
            if (names.length > 0 && !List.of(names).contains(name)) continue;
            current = each;
            checksum = noiseState = tick = phase = 0;
            troubled = false;
            restart();
            int escaped = 0;
            while (tick < TICKS) {
                try {
                    each.run();
                } catch (RuntimeException e) {
                    caught(e);
                    escaped++;
                }
            }
            each.digest();
            System.out.println(name + " checksum " + Long.toHexString(checksum) + " escaped " + escaped);
        }
    }
}
