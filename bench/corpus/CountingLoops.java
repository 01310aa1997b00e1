/** Nested counting loops over plain int and long arithmetic, and a modular matrix power. */
public class CountingLoops {
    static final long MOD = 1_000_000_007L;

    static int triples(int limit) {
        int count = 0;
        for (int a = 1; a <= limit; a++) {
            for (int b = a; b <= limit; b++) {
                for (int c = b; c <= limit; c++) {
                    if (a * a + b * b == c * c) {
                        count++;
                    }
                }
            }
        }
        return count;
    }

    static long mixed(int n) {
        long sum = 0;
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                sum += (i * j) % 7 + (i ^ j);
            }
        }
        return sum;
    }

    static long multiples(long n) {
        long total = 0;
        for (long i = 0; i < n; i++) {
            if (i % 3 == 0 || i % 5 == 0) {
                total += i * i;
            } else {
                total ^= i >> 1;
            }
        }
        return total;
    }

    static long[][] square(long[][] m) {
        int n = m.length;
        long[][] r = new long[n][n];
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                for (int k = 0; k < n; k++) {
                    r[i][j] = (r[i][j] + m[i][k] * m[k][j]) % MOD;
                }
            }
        }
        return r;
    }

    public static void main(String[] args) {
        long[][] matrix = new long[30][30];
        for (int i = 0; i < 900; i++) {
            matrix[i / 30][i % 30] = i;
        }
        long checksum = 0;
        for (int round = 0; round < 64; round++) {
            matrix = square(matrix);
            checksum += triples(75) + mixed(250 + round) + multiples(50000) + matrix[1][2];
        }
        System.out.println(checksum);
    }
}
