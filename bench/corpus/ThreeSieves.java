/** Sieves of primes over booleans, bits and smallest factors. */
public class ThreeSieves {
    static int plain(int n) {
        boolean[] composite = new boolean[n + 1];
        int count = 0;
        for (int i = 2; i <= n; i++) {
            if (!composite[i]) {
                count++;
                for (int j = i + i; j <= n; j += i) {
                    composite[j] = true;
                }
            }
        }
        return count;
    }

    static int packed(int n) {
        long[] bits = new long[n / 64 + 1];
        int count = 1;
        for (int i = 3; i <= n; i += 2) {
            if ((bits[i >> 6] & (1L << i)) == 0) {
                count++;
                for (long j = (long) i * i; j <= n; j += 2 * i) {
                    bits[(int) (j >> 6)] |= 1L << j;
                }
            }
        }
        return count;
    }

    static int linear(int n) {
        int[] least = new int[n + 1], primes = new int[n];
        int count = 0;
        for (int i = 2; i <= n; i++) {
            if (least[i] == 0) {
                least[i] = i;
                primes[count++] = i;
            }
            for (int j = 0; j < count && primes[j] <= least[i] && i * primes[j] <= n; j++) {
                least[i * primes[j]] = primes[j];
            }
        }
        return count;
    }

    public static void main(String[] args) {
        long total = 0;
        for (int round = 0; round < 34; round++) {
            total += plain(80000 + round) + packed(120000) + linear(40000);
        }
        System.out.println(total);
    }
}
