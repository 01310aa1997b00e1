/** Euclid's and Stein's common divisors, and modular powers. */
public class ModularArithmetic {
    static final long MOD = 1_000_000_007L;

    static int gcd(int a, int b) {
        while (b != 0) {
            int t = a % b;
            a = b;
            b = t;
        }
        return a;
    }

    static long recursiveGcd(long a, long b) {
        return b == 0 ? a : recursiveGcd(b, a % b);
    }

    static int oddGcd(int u, int v) {
        while (v != 0) {
            while ((v & 1) == 0) {
                v >>= 1;
            }
            if (u > v) {
                int t = u;
                u = v;
                v = t;
            }
            v -= u;
        }
        return u;
    }

    static long power(long base, long exponent, long modulus) {
        long result = 1;
        while (exponent > 0) {
            if ((exponent & 1) == 1) {
                result = result * base % modulus;
            }
            base = base * base % modulus;
            exponent >>= 1;
        }
        return result;
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 1; i <= 180000; i++) {
            sum += gcd(i * 7919, 832040 + i) + recursiveGcd(i, 514229) + oddGcd(i | 1, 6765);
            sum = (sum + power(i, 65537 + i, MOD)) % MOD;
        }
        System.out.println(sum);
    }
}
