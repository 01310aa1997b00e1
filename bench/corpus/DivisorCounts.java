/** Trial division, divisor sums and totients. */
public class DivisorCounts {
    static boolean isPrime(int n) {
        if (n % 2 == 0) {
            return n == 2;
        }
        for (int d = 3; d * d <= n; d += 2) {
            if (n % d == 0) {
                return false;
            }
        }
        return n > 1;
    }

    static long largestFactor(long n) {
        long largest = 1;
        for (long p = 2; p * p <= n; p++) {
            while (n % p == 0) {
                largest = p;
                n /= p;
            }
        }
        return n > 1 ? n : largest;
    }

    static long totients(int limit) {
        int[] phi = new int[limit];
        for (int i = 0; i < limit; i++) {
            phi[i] = i;
        }
        long sum = 0;
        for (int i = 1; i < limit; i++) {
            sum += phi[i];
            for (int j = 2 * i; j < limit; j += i) {
                phi[j] -= phi[i];
            }
        }
        return sum;
    }

    public static void main(String[] args) {
        int limit = 200000;
        long sum = 0;
        for (int n = 1; n < limit; n++) {
            if (isPrime(n)) {
                sum += largestFactor(n + 1L) + largestFactor(3L * n + 2);
            }
        }
        System.out.println(sum + " " + totients(limit));
    }
}
