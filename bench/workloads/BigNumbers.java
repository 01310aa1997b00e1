import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** The library's long arithmetic: digits of pi with BigInteger, and a mortgage with BigDecimal. */
public class BigNumbers {
    static final int ROUNDS = 18;
    static final long EXPECTED = 2121907446411258526L;

    public static void main(String[] args) {
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            String pi = pi(1500 + round).toString();
            Check.that(pi.startsWith("314159265358979323846"), "these are the digits of pi");
            checksum = 31 * checksum + pi.hashCode();
            for (int rate = 100; rate < 500; rate += 10) {
                checksum += interestPaid(BigDecimal.valueOf(250_000 + round), BigDecimal.valueOf(rate, 4)).hashCode();
            }
        }
        Check.result(EXPECTED, checksum);
    }

    /** Uses Machin's formula. The last few digits are not exact. */
    static BigInteger pi(int digits) {
        BigInteger one = BigInteger.TEN.pow(digits);
        return arcCotangent(5, one).shiftLeft(2).subtract(arcCotangent(239, one)).shiftLeft(2);
    }

    static BigInteger arcCotangent(int x, BigInteger one) {
        BigInteger power = one.divide(BigInteger.valueOf(x));
        BigInteger sum = power;
        for (int n = 3; power.signum() != 0; n += 2) {
            power = power.divide(BigInteger.valueOf(-x * x));
            sum = sum.add(power.divide(BigInteger.valueOf(n)));
        }
        return sum;
    }

    static BigDecimal interestPaid(BigDecimal debt, BigDecimal yearlyRate) {
        BigDecimal instalment = new BigDecimal("1500.00");
        BigDecimal paid = BigDecimal.ZERO;
        while (debt.signum() > 0) {
            BigDecimal interest = debt.multiply(yearlyRate).divide(BigDecimal.valueOf(12), 2, RoundingMode.HALF_EVEN);
            paid = paid.add(interest);
            debt = debt.add(interest).subtract(instalment);
        }
        return paid;
    }
}
