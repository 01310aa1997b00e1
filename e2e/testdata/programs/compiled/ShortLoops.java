// flags: -Xbatch
import java.util.*;
import java.util.function.IntSupplier;

/** Loops that compiled code unrolls, casts that it merges with a call's check, and operations that it shares or has instructions for. */
public class ShortLoops {
    static final int[] STEPS = {3, -1, 4};

    static int sum(int... terms) {
        int sum = 0;
        for (int term : terms) sum = sum * 31 + term;
        return sum;
    }

    static int exits(int[] a, int n) {
        int sum = 0;
        outer:
        for (int i = 0; i < 3; i++) {
            for (int j = STEPS.length; j > 0; j--) {
                if ((n >> i + j & 7) == 0) continue outer;
                if (n % 97 == i * j) break outer;
                if (n % 101 == j) return -sum;
                try {
                    sum = sum * 5 + a[i + j + n % 3] * STEPS[j - 1];
                } catch (ArrayIndexOutOfBoundsException e) {
                    sum += 1000 * i + j;
                }
            }
            for (int k = 0; k < n % 5; k++) sum ^= k << i;
            if (n < 0 && i == 1) sum += Integer.toString(n).length();
        }
        for (int i = 0; i < 4; ) { // the counter stands still for a while
            if (++sum % 5 == 0) i++;
        }
        return sum + sum(n, sum, 7);
    }

    static int supplied(Object o) {
        IntSupplier supplier = (IntSupplier) o;
        calls++;
        return supplier.getAsInt();
    }

    static int calls;

    static long divided(int x, int y, long wide) {
        int remainder = x % y;
        if (x % 2 == 0) remainder += 3;
        if (x % 1024 != 0 && (wide >> 30) % 8 == 0) remainder ^= 64;
        if (x + 1 > x && (x & Integer.MAX_VALUE) + 1 > (x & Integer.MAX_VALUE) - 1) remainder += 5;
        return remainder * 31 + x / y + wide / y * 17 + wide % y + x / 2 + x / 8 * 3 + wide / 2 + wide / 1024 + x % 4;
    }

    static final byte[] BYTES = new byte[1];
    static final char[] CHARS = new char[1];

    static long byConstants(int x, long wide) {
        BYTES[0] = (byte) (short) x;
        CHARS[0] = (char) (byte) (x * 7);
        long quotients = wide / 3 + wide / 5 + wide / 7 + wide / 10 + wide % 1_000_000_007 + wide / Integer.MAX_VALUE + wide / Long.MAX_VALUE;
        return quotients * 31 + (x & 0xFFFFFFFFL) + (x >>> 1) / 7 + (int) (wide >>> 33) + x * 31 + wide * Integer.MAX_VALUE + BYTES[0] + CHARS[0];
    }

    static long extremes(double x, double y) {
        float f = (float) x, g = (float) y;
        return Objects.hash(Math.min(x, y), Math.max(x, y), Math.min(f, g), Math.max(g, f), Math.max(x, 0.0), Math.min(-0.0, 0.0), Math.max(x, x));
    }

    public static void main(String[] args) {
        int[] a = {1, 2, 3, 4, 5, 6, 7}, integers = {1, -1, 2, -7, 9, -1025, Integer.MIN_VALUE, Integer.MAX_VALUE};
        double[] doubles = {0.0, -0.0, 1.5, -1.5, Double.NaN, Double.NEGATIVE_INFINITY, Double.MIN_VALUE};
        IntSupplier one = () -> 1, two = () -> 2;
        long hash = 0;
        for (int n = 0; n < 8000; n++) {
            hash = hash * 3 + exits(a, n < 7900 ? n : -n - n % 3 * 2) + supplied(one);
            hash += divided(integers[n % 8], integers[n / 8 % 8], (long) integers[n / 64 % 8] << 32);
            hash ^= byConstants(integers[n % 8], n % 2 == 0 ? hash : (n % 4 == 1 ? Long.MIN_VALUE + n / 4 : Long.MAX_VALUE - n / 4));
            hash += extremes(doubles[n % 7], doubles[n / 7 % 7]);
        }
        System.out.println(hash);
        for (Object o : new Object[] {two, null, "text", one}) {
            try {
                System.out.println(supplied(o) + " " + calls);
            } catch (RuntimeException e) {
                System.out.println(e.getClass().getName() + " " + calls);
            }
        }
    }
}
