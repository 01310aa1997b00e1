// flags: -Xbatch
import java.util.function.IntUnaryOperator;

/** A call that meets ever more classes, some often and some seldom, and at last null. */
public class ManyReceivers {
    static final IntUnaryOperator[] STEPS = {x -> x + 1, x -> x * 3, x -> x ^ 77, x -> x - 5, x -> x >>> 1, x -> -x, x -> x * x + 1, x -> x / (x & 255),
        x -> Integer.reverse(x), x -> Integer.toString(x).hashCode(), x -> x << 2 | 1, null};

    static int apply(IntUnaryOperator step, int x) {
        try {
            return step.applyAsInt(x);
        } catch (ArithmeticException | NullPointerException e) {
            return x + e.getClass().getName().length();
        }
    }

    public static void main(String[] args) {
        for (int kinds = 4; kinds <= STEPS.length; kinds++) {
            int x = kinds;
            for (int i = 0; i < 4000; i++) x = apply(STEPS[i % 50 == 0 ? i / 50 % kinds : i % (kinds - 2)], x + i);
            System.out.println(x);
        }
    }
}
