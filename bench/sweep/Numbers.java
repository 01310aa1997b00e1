import java.math.*;
import java.util.Random;

public class Numbers {
    public static long trigonometry() {
        double sum = 0;
        for (int i = 1; i < 6_000_000; i++) {
            double x = i * 1e-4;
            sum += Math.sin(x) * Math.cos(x / 3) + Math.atan2(x, 7) + Math.tanh(x / 500);
        }
        return Math.round(sum);
    }

    public static long powersAndLogarithms() {
        double sum = 0;
        for (int i = 1; i < 10_000_000; i++) {
            double x = i * 1e-6;
            sum += Math.exp(-x) + Math.log(x) + Math.pow(x, 1.5) + Math.pow(x, 2) + Math.sqrt(x);
        }
        return Math.round(sum);
    }

    public static long remaindersAndRounding() {
        long sum = 0;
        for (int i = 1; i < 20_000_000; i++) {
            double angle = i * 0.37 % 360;
            sum += Math.round(angle) + (long) Math.floor(angle / 7) + (long) Math.ceil(angle) + Math.floorMod(sum, 1000 + (i & 15));
        }
        return sum;
    }

    public static long hugeIntegers() {
        BigInteger factorial = BigInteger.ONE;
        for (int i = 2; i <= 30_000; i++) factorial = factorial.multiply(BigInteger.valueOf(i));
        String digits = factorial.pow(3).toString();
        return digits.hashCode() + new BigInteger(digits.substring(0, 20_000)).sqrt().bitCount();
    }

    public static long smallBigIntegers() {
        Random random = new Random(1);
        BigInteger modulus = BigInteger.probablePrime(190, random), x = BigInteger.TWO;
        long sum = 0;
        for (int i = 0; i < 1_500_000; i++) {
            x = x.multiply(x).add(BigInteger.valueOf(i)).mod(modulus);
            sum += i % 100 == 0 ? x.gcd(modulus.shiftRight(3)).intValue() : x.intValue();
        }
        return sum;
    }

    public static long decimalInterest() {
        BigDecimal total = BigDecimal.ZERO, rate = new BigDecimal("0.0375"), months = BigDecimal.valueOf(12);
        for (int i = 0; i < 1_000_000; i++) {
            BigDecimal balance = BigDecimal.valueOf(100_000 + i * 7L, 2);
            total = total.add(balance.multiply(rate).divide(months, MathContext.DECIMAL128).setScale(2, RoundingMode.HALF_EVEN));
        }
        return total.unscaledValue().longValue();
    }
}
