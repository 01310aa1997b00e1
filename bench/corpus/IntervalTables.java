/** Increasing subsequences, matrix chains and tours over subsets. */
public class IntervalTables {
    static int increasing(int[] a) {
        int[] length = new int[a.length];
        int best = 0;
        for (int i = 0; i < a.length; i++) {
            length[i] = 1;
            for (int j = 0; j < i; j++) {
                if (a[j] < a[i] && length[j] + 1 > length[i]) {
                    length[i] = length[j] + 1;
                }
            }
            best = best > length[i] ? best : length[i];
        }
        return best;
    }

    static long chain(int[] dims, int n) {
        long[][] cost = new long[n][n];
        for (int len = 2; len <= n; len++) {
            for (int i = 0; i + len <= n; i++) {
                int j = i + len - 1;
                long best = Long.MAX_VALUE;
                for (int k = i; k < j; k++) {
                    best = Math.min(best, cost[i][k] + cost[k + 1][j] + (long) dims[i] * dims[k + 1] * dims[j + 1]);
                }
                cost[i][j] = best;
            }
        }
        return cost[0][n - 1];
    }

    static int tour(int[] dist, int n) {
        int[][] rest = new int[1 << n][n];
        for (int mask = (1 << n) - 2; mask > 0; mask--) {
            for (int u = 0; u < n; u++) {
                int best = Integer.MAX_VALUE;
                for (int v = 0; v < n; v++) {
                    if ((mask & (1 << v)) == 0) {
                        int total = dist[u * n + v] + rest[mask | (1 << v)][v];
                        if (total < best) {
                            best = total;
                        }
                    }
                }
                rest[mask][u] = best;
            }
        }
        return rest[1][0];
    }

    public static void main(String[] args) {
        java.util.Random random = new java.util.Random(8);
        long sum = 0;
        for (int round = 0; round < 33; round++) {
            int[] data = random.ints(450, 1, 500).toArray();
            sum += increasing(data) + chain(data, 65) + tour(data, 10);
        }
        System.out.println(sum);
    }
}
