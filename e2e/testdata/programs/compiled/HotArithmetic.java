// flags: -Xbatch
import java.util.function.IntToLongFunction;
import java.util.function.LongBinaryOperator;

/** Arithmetic at its edges, so often that each case is part of compiled code. Every round must give what the first gave. */
public class HotArithmetic {
    static final double[] REALS = {Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 0.0, -0.0, 0.5, -0.5, 1.5, -2.5,
        0.49999999999999994, Double.MIN_VALUE, Float.MIN_VALUE, Float.MAX_VALUE, -Double.MAX_VALUE, 0x1p31, 0x1p31 - 1, -0x1p31,
        -0x1p31 - 1, 0x1p52 + 1, 0x1p63, -0x1p63, 0x1p63 - 1024};
    static final long[] INTEGERS = {0, 1, -1, 2, -2, 3, 7, -7, 31, 32, 63, 64, 0x1000001, Integer.MAX_VALUE, Integer.MIN_VALUE,
        Integer.MIN_VALUE + 1, 1L << 32, (1L << 53) + 1, 0x4000004000000001L, Long.MAX_VALUE, Long.MIN_VALUE, Long.MIN_VALUE + 1};
    static final int ROUNDS = 8;
    static int effects;

    interface OfReals { long apply(double a, double b); }

    static long mix(long hash, long value) { return (hash ^ value ^ hash >>> 29) * 0x9E3779B97F4A7C15L + 1; }

    static long bits(double x) { return Double.doubleToLongBits(x); }

    static void test(String name, int values, IntToLongFunction ofPair) {
        long[] first = new long[values * values];
        long hash = 0;
        for (int round = 0; round < ROUNDS; round++) {
            for (int pair = 0; pair < first.length; pair++) {
                long result = ofPair.applyAsLong(pair);
                if (round == 0) hash = mix(hash, first[pair] = result);
                if (result != first[pair]) throw new AssertionError(name + " of values " + pair / values + " and " + pair % values);
            }
        }
        System.out.println(name + ": " + Long.toHexString(hash));
    }

    static void reals(String name, OfReals f) {
        test(name, REALS.length, pair -> f.apply(REALS[pair / REALS.length], REALS[pair % REALS.length]));
    }

    static void integers(String name, LongBinaryOperator f) {
        test(name, INTEGERS.length, pair -> {
            try {
                return f.applyAsLong(INTEGERS[pair / INTEGERS.length], INTEGERS[pair % INTEGERS.length]);
            } catch (ArithmeticException e) {
                return e.getMessage().hashCode();
            }
        });
    }

    static int relations(float a, float b) {
        return (a < b ? 1 : 0) | (a <= b ? 2 : 0) | (a > b ? 4 : 0) | (a >= b ? 8 : 0) | (a == b ? 16 : 0) | (a != b ? 32 : 0)
            | (!(a < b) ? 64 : 0) | (!(a <= b) ? 128 : 0) | (!(a > b) ? 256 : 0) | (!(a >= b) ? 512 : 0);
    }

    static int branches(float a, float b) {
        effects = 0;
        if (a < b) effects += 1;
        if (a <= b) effects += 2;
        if (a > b) effects += 4;
        if (a >= b) effects += 8;
        if (a == b) effects += 16;
        if (a != b) effects += 32;
        return effects;
    }

    static int relations(double a, double b) {
        return (a < b ? 1 : 0) | (a <= b ? 2 : 0) | (a > b ? 4 : 0) | (a >= b ? 8 : 0) | (a == b ? 16 : 0) | (a != b ? 32 : 0)
            | (!(a < b) ? 64 : 0) | (!(a <= b) ? 128 : 0) | (!(a > b) ? 256 : 0) | (!(a >= b) ? 512 : 0);
    }

    static int branches(double a, double b) {
        effects = 0;
        if (a < b) effects += 1;
        if (a <= b) effects += 2;
        if (a > b) effects += 4;
        if (a >= b) effects += 8;
        if (a == b) effects += 16;
        if (a != b) effects += 32;
        return effects;
    }

    static long byConstants(int x) {
        long hash = 0;
        hash = mix(mix(hash, x / 1), x % 1);
        hash = mix(mix(hash, x / -1), x % -1);
        hash = mix(mix(hash, x / 2), x % 2);
        hash = mix(mix(hash, x / -2), x % -2);
        hash = mix(mix(hash, x / 3), x % 3);
        hash = mix(mix(hash, x / 7), x % 7);
        hash = mix(mix(hash, x / -7), x % -7);
        hash = mix(mix(hash, x / 641), x % 641);
        hash = mix(mix(hash, x / 65536), x % 65536);
        hash = mix(mix(hash, x / Integer.MAX_VALUE), x % Integer.MAX_VALUE);
        hash = mix(mix(hash, x / Integer.MIN_VALUE), x % Integer.MIN_VALUE);
        return hash;
    }

    static long byConstants(long x) {
        long hash = 0;
        hash = mix(mix(hash, x / 1), x % 1);
        hash = mix(mix(hash, x / -1), x % -1);
        hash = mix(mix(hash, x / 2), x % 2);
        hash = mix(mix(hash, x / -2), x % -2);
        hash = mix(mix(hash, x / 3), x % 3);
        hash = mix(mix(hash, x / 7), x % 7);
        hash = mix(mix(hash, x / -7), x % -7);
        hash = mix(mix(hash, x / 1000000007), x % 1000000007);
        hash = mix(mix(hash, x / 0x100000000L), x % 0x100000000L);
        hash = mix(mix(hash, x / Long.MAX_VALUE), x % Long.MAX_VALUE);
        hash = mix(mix(hash, x / Long.MIN_VALUE), x % Long.MIN_VALUE);
        return hash;
    }

    public static void main(String[] args) {
        reals("double relations", (a, b) -> mix(relations(a, b), branches(a, b)));
        reals("float relations", (a, b) -> mix(relations((float) a, (float) b), branches((float) a, (float) b)));
        reals("relations to constants", (a, b) -> mix(relations(a, 0.0), mix(relations(Double.NaN, b), relations(a, a))));
        reals("compare", (a, b) -> mix(Double.compare(a, b), Float.compare((float) a, (float) b)));
        reals("choices", (a, b) -> mix(bits(a < b ? a : b), bits(a >= b ? a : b)));
        reals("double min and max", (a, b) -> mix(bits(Math.min(a, b)), bits(Math.max(a, b))));
        reals("float min and max", (a, b) -> mix(bits(Math.min((float) a, (float) b)), bits(Math.max((float) a, (float) b))));
        reals("double to integers", (a, b) -> mix(mix((int) a, (long) a), mix((char) b, (byte) b)));
        reals("float to integers", (a, b) -> mix(mix((int) (float) a, (long) (float) a), (short) (float) b));
        reals("signs", (a, b) -> mix(mix(bits(-a), bits(0.0 - a)), mix(bits(Math.abs(b)), bits(-Math.abs((float) b)))));
        reals("identities", (a, b) -> mix(mix(bits(a + 0.0), bits(a * 0.0)), mix(bits(b - b), bits(b / 2))));
        reals("rounding", (a, b) -> mix(mix(bits(Math.floor(a)), bits(Math.ceil(a))), mix(bits(Math.rint(b)), Math.round(b))));
        reals("real division", (a, b) -> mix(mix(bits(a / b), bits(a % b)), bits((float) a % (float) b)));
        reals("square root", (a, b) -> mix(bits(Math.sqrt(a)), bits((float) Math.sqrt((float) b))));
        integers("int division", (a, b) -> mix((int) a / (int) b, (int) a % (int) b));
        integers("long division", (a, b) -> mix(a / b, a % b));
        integers("int constants", (a, b) -> byConstants((int) (a + b)));
        integers("long constants", (a, b) -> byConstants(a + b));
        integers("floored division", (a, b) -> mix(Math.floorDiv(a, b), Math.floorMod((int) a, (int) b)));
        integers("unsigned", (a, b) -> mix(Long.compareUnsigned(a, b), Integer.divideUnsigned((int) a, (int) b)));
        integers("exact sums", (a, b) -> mix(Math.addExact((int) a, (int) b), Math.subtractExact(a, b)));
        integers("exact products", (a, b) -> mix(Math.multiplyExact((int) a, (int) b), Math.multiplyExact(a, b)));
        integers("high product", (a, b) -> Math.multiplyHigh(a, b));
        integers("to reals", (a, b) -> mix(mix(bits((float) a), bits((double) a)), mix(bits((float) (int) b), bits((int) b))));
        integers("int shifts", (a, b) -> mix(mix((int) a << b, (int) a >> b), mix((int) a >>> b, Integer.rotateLeft((int) a, (int) b))));
        integers("long shifts", (a, b) -> mix(mix(a << b, a >> b), mix(a >>> b, Long.rotateRight(a, (int) b))));
        integers("leading zeros", (a, b) -> mix(Integer.numberOfLeadingZeros((int) a), Long.numberOfLeadingZeros(b)));
        integers("trailing zeros", (a, b) -> mix(Integer.numberOfTrailingZeros((int) a), Long.numberOfTrailingZeros(b)));
        integers("bit counts", (a, b) -> mix(Integer.bitCount((int) a), Long.bitCount(b)));
        integers("reversed bytes", (a, b) -> mix(mix(Integer.reverseBytes((int) a), Long.reverseBytes(a)), Short.reverseBytes((short) b)));
        integers("magnitudes", (a, b) -> mix(mix(Math.abs((int) a), Math.abs(a)), mix(Math.min(a, b), Math.max((int) a, (int) b))));
    }
}
