/** Dijkstra's and Floyd-Warshall's shortest paths on a weight matrix. */
public class DensePaths {
    static final int INF = 1_000_000;

    static int dijkstra(int[][] weight, int source) {
        int n = weight.length;
        int[] dist = new int[n];
        boolean[] done = new boolean[n];
        java.util.Arrays.fill(dist, INF);
        dist[source] = 0;
        for (int step = 0; step < n; step++) {
            int u = -1;
            for (int v = 0; v < n; v++) {
                if (!done[v] && (u == -1 || dist[v] < dist[u])) {
                    u = v;
                }
            }
            done[u] = true;
            for (int v = 0; v < n; v++) {
                if (dist[u] + weight[u][v] < dist[v]) {
                    dist[v] = dist[u] + weight[u][v];
                }
            }
        }
        return dist[n - 1];
    }

    static void floyd(int[][] d, int n) {
        for (int k = 0; k < n; k++) {
            for (int i = 0; i < n; i++) {
                for (int j = 0; j < n; j++) {
                    if (d[i][k] + d[k][j] < d[i][j]) {
                        d[i][j] = d[i][k] + d[k][j];
                    }
                }
            }
        }
    }

    public static void main(String[] args) {
        int n = 60;
        long sum = 0;
        for (int round = 0; round < 28; round++) {
            int[][] weight = new int[n][n];
            for (int i = 0; i < n * n; i++) {
                weight[i / n][i % n] = (i * i + round) % 97 + 1;
            }
            for (int source = 0; source < n / 2; source++) {
                sum += dijkstra(weight, source);
            }
            floyd(weight, n);
            sum += weight[1][2];
        }
        System.out.println(sum);
    }
}
