import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/**
 * Prints, for each function, a hash of what StrictMath gives on seeded arguments.
 * It mirrors fdlibm_test.go:
 *
 * <pre>java Hashes.java 300000 > hashes.txt</pre>
 */
public class Hashes {
    private static final double[] LANDMARKS = {
        0, Double.POSITIVE_INFINITY, Double.NaN, Double.MIN_VALUE, Double.MIN_NORMAL, Double.MAX_VALUE,
        0.5, 1, 2, 3, 10, 22, 1024, 1074, 1075, 0.4375, 0.6875, 1.1875, 2.4375,
        0x1p-55, 0x1p-54, 0x1p-29, 0x1p-28, 0x1p-27, 0x1p31, 0x1p53, 0x1p66,
        0x1.921fbp-1, 0x1.921fbp20, 0x1.33333p-2, 0x1.9p-1, 0x1.59428p-1, 0x1.f3333p-1,
        0x1.62e43p-2, 0x1.0a2b2p0, 0x1.3687ap5, 0x1.62e42fefa39efp9, 0x1.74910d52d3051p9, 0x1.633ce8fb9f87dp9,
        0x1.6147ap0, 0x1.6b851p0, 0x1.6a09dp0, 0x1.6a09dp1, 0x1.2bec4p-2, 0x1.a827ap-2, 0x1.3988fp0, 0x1.bb67ap0,
        0x1.6ac5b262ca1ffp849,
    };

    private static int count;
    private static long state;

    public static void main(String[] args) {
        count = Integer.parseInt(args[0]);
        unary("Sin", StrictMath::sin);
        unary("Cos", StrictMath::cos);
        unary("Tan", StrictMath::tan);
        unary("Asin", StrictMath::asin);
        unary("Acos", StrictMath::acos);
        unary("Atan", StrictMath::atan);
        unary("Log", StrictMath::log);
        unary("Log10", StrictMath::log10);
        unary("Log1p", StrictMath::log1p);
        unary("Exp", StrictMath::exp);
        unary("Expm1", StrictMath::expm1);
        unary("Sinh", StrictMath::sinh);
        unary("Cosh", StrictMath::cosh);
        unary("Tanh", StrictMath::tanh);
        binary("Atan2", StrictMath::atan2);
        binary("IEEERemainder", StrictMath::IEEEremainder);
        binary("Pow", StrictMath::pow);
    }

    private static long next() {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return state ^ state >>> 32;
    }

    private static int below(int limit) {
        return (int) ((next() >>> 33) % limit);
    }

    private static double nudge(double x, int maxBits) {
        return Double.longBitsToDouble(Double.doubleToLongBits(x) + (next() >> (63 - below(maxBits))));
    }

    private static double argument() {
        double x = switch (below(8)) {
            case 0 -> Double.longBitsToDouble(next());
            case 1 -> Math.scalb((double) (next() >>> 11), below(140) - 123);
            case 2, 3 -> Math.scalb((double) (next() >>> 11), below(13) - 55);
            case 4 -> LANDMARKS[below(LANDMARKS.length)];
            case 5 -> nudge(LANDMARKS[below(LANDMARKS.length)], 36);
            case 6 -> nudge((1 + below(1 << below(30))) * (Math.PI / 2), 40);
            default -> nudge(1, 52);
        };
        return below(2) == 0 ? x : -x;
    }

    private static void unary(String name, DoubleUnaryOperator function) {
        binary(name, (x, y) -> function.applyAsDouble(x));
    }

    private static void binary(String name, DoubleBinaryOperator function) {
        state = 0;
        long hash = 0;
        for (int i = 0; i < count; i++) {
            hash = (hash ^ Double.doubleToLongBits(function.applyAsDouble(argument(), argument()))) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 32;
        }
        System.out.printf("%s %d %016x%n", name, count, hash);
    }
}
