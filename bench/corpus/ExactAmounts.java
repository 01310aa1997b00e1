import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** BigInteger and BigDecimal: binomials, modular powers and loan schedules. */
public class ExactAmounts {
    static long binomials(int rounds) {
        long sum = 0;
        for (int round = 0; round < rounds; round++) {
            int n = 150 + round % 100;
            BigInteger term = BigInteger.ONE;
            BigInteger total = BigInteger.ZERO;
            for (int k = 1; k <= n / 2; k++) {
                term = term.multiply(BigInteger.valueOf(n - k + 1)).divide(BigInteger.valueOf(k));
                total = total.add(term);
            }
            sum += total.toString().length();
        }
        return sum;
    }

    static long powers(int count) {
        BigInteger modulus = BigInteger.TWO.pow(127).subtract(BigInteger.ONE);
        BigInteger value = new BigInteger("123456789012345678901234567890");
        for (int i = 0; i < count; i++) {
            value = value.modPow(BigInteger.valueOf(65_537), modulus).shiftLeft(3).mod(modulus);
        }
        return value.longValue();
    }

    static long mortgage(int loans) {
        BigDecimal paid = BigDecimal.ZERO;
        BigDecimal instalment = new BigDecimal("850.00");
        for (int i = 0; i < loans; i++) {
            BigDecimal rate = BigDecimal.valueOf(200 + i % 300, 4)
                    .divide(BigDecimal.valueOf(12), 8, RoundingMode.HALF_UP);
            BigDecimal balance = new BigDecimal(50_000 + i);
            while (balance.compareTo(instalment) > 0) {
                BigDecimal interest = balance.multiply(rate).setScale(2, RoundingMode.HALF_EVEN);
                balance = balance.add(interest).subtract(instalment);
                paid = paid.add(interest);
            }
        }
        return paid.longValue();
    }

    public static void main(String[] args) {
        System.out.println(binomials(300));
        System.out.println(powers(1200));
        System.out.println(mortgage(740));
    }
}
