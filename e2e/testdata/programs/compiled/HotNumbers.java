// flags: -Xbatch
import java.math.BigInteger;
import java.util.Random;
import java.util.function.BinaryOperator;

/** Unsigned arithmetic, and BigInteger's at each length around the limits where compiled code hands over to Go. */
public class HotNumbers {
    static final Random random = new Random(1);

    /** Runs of ones and of zeros make carries that go far. */
    static BigInteger number(int words) {
        int bits = Math.max(32 * words - random.nextInt(32), 1);
        BigInteger power = BigInteger.ONE.shiftLeft(bits - 1);
        BigInteger n = switch (random.nextInt(5)) {
            case 0 -> power.add(power).subtract(BigInteger.ONE);
            case 1 -> power.add(BigInteger.valueOf(random.nextInt(2)));
            default -> new BigInteger(bits, random).or(power);
        };
        return random.nextInt(4) == 0 ? n.negate() : n;
    }

    static void test(String name, int rounds, int maxWords, BinaryOperator<BigInteger> operation) {
        long sum = 0;
        for (int i = 0; i < rounds; i++) {
            int words = 1 + random.nextInt(i % 2 == 0 ? 30 : maxWords);
            int[] otherWords = {1, 2, words, words + 1, words - random.nextInt(14), random.nextInt(words)};
            try {
                BigInteger result = operation.apply(number(words), number(otherWords[random.nextInt(otherWords.length)]));
                sum = sum * 31 + result.hashCode() + result.bitLength();
            } catch (ArithmeticException e) {
                sum += e.getMessage().length();
            }
        }
        System.out.println(name + " " + sum);
    }

    static long unsigned(long x, long y) {
        int a = (int) (x >> 32), b = (int) (y >> 32 | y);
        long both = Long.divideUnsigned(x, y) * 31 + Long.remainderUnsigned(x, y) + Long.divideUnsigned(x, 10);
        return both ^ Integer.divideUnsigned(a, b) ^ (long) Integer.remainderUnsigned(b, a | 1) << 7 ^ Long.remainderUnsigned(y, x | 1);
    }

    public static void main(String[] args) {
        test("add", 2000, 200, BigInteger::add);
        test("subtract", 2000, 200, BigInteger::subtract);
        test("multiply", 2000, 200, (x, y) -> x.multiply(y).xor(y.multiply(y)));
        test("divide", 2000, 60, (x, y) -> x.divide(y).xor(x.remainder(y)));
        test("shift", 2000, 60, (x, y) -> x.shiftLeft(y.intValue() & 127).xor(x.shiftRight(y.bitLength() & 127)));
        test("gcd", 1200, 8, (x, y) -> x.shiftRight(x.bitLength() * (y.intValue() & 3) / 4).gcd(y).add(x.multiply(y).gcd(y)));
        test("inverse", 300, 8, (x, y) -> x.modInverse(y.abs()));
        long[] edges = {1, -1, 2, 7, -7, 1L << 32, 0xFFFFFFFFL, Long.MIN_VALUE, Long.MAX_VALUE, 0x123456789ABCDEFL};
        long sum = 0;
        for (int i = 0; i < 3000; i++) {
            try {
                sum = sum * 3 + unsigned(i % 3 == 0 ? sum : edges[i % 10], i > 2900 && i % 2 == 0 ? 0 : edges[i / 10 % 10]);
            } catch (ArithmeticException e) {
                sum += e.getMessage().length();
            }
        }
        System.out.println(sum);
    }
}
