/** Integer array loops: the sieve of Eratosthenes, and Euler's totient by a sieve. */
public class Sieve {
    static final int ROUNDS = 18;
    static final long EXPECTED = 218871250042L;

    public static void main(String[] args) {
        long sum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            Check.that(countPrimes(1_000_000) == 78_498, "there are 78,498 primes below a million");
            for (int totient : totients(200_000 + round)) {
                sum += totient;
            }
        }
        Check.result(EXPECTED, sum);
    }

    static int countPrimes(int limit) {
        boolean[] composite = new boolean[limit];
        int count = 0;
        for (int n = 2; n < limit; n++) {
            if (!composite[n]) {
                count++;
                for (int multiple = 2 * n; multiple < limit; multiple += n) {
                    composite[multiple] = true;
                }
            }
        }
        return count;
    }

    static int[] totients(int limit) {
        int[] phi = new int[limit];
        for (int n = 0; n < phi.length; n++) {
            phi[n] = n;
        }
        for (int p = 2; p < phi.length; p++) {
            if (phi[p] == p) {
                for (int n = p; n < phi.length; n += p) {
                    phi[n] -= phi[n] / p;
                }
            }
        }
        return phi;
    }
}
