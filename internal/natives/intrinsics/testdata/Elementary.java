import java.util.Random;
import java.util.function.DoubleBinaryOperator;

/** Prints a checksum of the bits that each of Math's elementary functions gives, on all kinds of arguments. */
public class Elementary {
    static final double[] EDGES = {0, Double.MIN_VALUE, Double.MIN_NORMAL, 0x1p-900, 0x1p-27, 0.5, 1, 2, 3, 22, 708, 745, 0x1p30,
        0x1p51, 0x1p53, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NaN};

    static double argument(Random random) {
        double edge = EDGES[random.nextInt(EDGES.length)];
        double size = switch (random.nextInt(6)) {
            case 0 -> edge;
            case 1 -> random.nextBoolean() ? Math.nextUp(edge) : Math.nextDown(edge);
            case 2 -> random.nextInt(40);
            case 3 -> Double.longBitsToDouble(random.nextLong());
            default -> Math.scalb(random.nextDouble(), random.nextInt(24) - 12);
        };
        return random.nextBoolean() ? size : -size;
    }

    static void print(String name, DoubleBinaryOperator f) {
        Random random = new Random(1);
        long sum = 0;
        for (int i = 0; i < 100_000; i++) sum = 31 * sum + Double.doubleToLongBits(f.applyAsDouble(argument(random), argument(random)));
        System.out.println(name + " " + sum);
    }

    public static void main(String[] args) {
        print("exp", (x, y) -> Math.exp(x));
        print("log", (x, y) -> Math.log(x));
        print("log10", (x, y) -> Math.log10(x));
        print("pow", Math::pow);
        print("square", (x, y) -> Math.pow(x, 2));
        print("cbrt", (x, y) -> Math.cbrt(x));
        print("tanh", (x, y) -> Math.tanh(x));
        print("remainder", (x, y) -> x % y + (float) x % (float) y);
        print("remainder of a multiple", (x, y) -> x * y % y);
        print("sin", (x, y) -> Math.sin(x));
        print("cos", (x, y) -> Math.cos(x));
        print("tan", (x, y) -> Math.tan(x));
    }
}
