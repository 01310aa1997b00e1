/** Bellman-Ford, PageRank and augmenting paths over lists of edges. */
public class EdgeLists {
    int n = 1000, m = 6000;
    int[] from = new int[m], to = new int[m], cost = new int[m], next = new int[m], head = new int[n];

    long bellmanFord(int source) {
        long[] dist = new long[n];
        java.util.Arrays.fill(dist, Long.MAX_VALUE / 2);
        dist[source] = 0;
        for (int pass = 0; pass < 10; pass++) {
            for (int e = 0; e < m; e++) {
                long candidate = dist[from[e]] + cost[e];
                if (candidate < dist[to[e]]) {
                    dist[to[e]] = candidate;
                }
            }
        }
        return dist[n / 2];
    }

    double pageRank() {
        double[] rank = new double[n];
        rank[0] = 1;
        for (int pass = 0; pass < 8; pass++) {
            double[] fresh = new double[n];
            for (int u = 0; u < n; u++) {
                fresh[u] += 0.15 / n;
                for (int e = head[u]; e != -1; e = next[e]) {
                    fresh[to[e]] += 0.85 * rank[u] / 6;
                }
            }
            rank = fresh;
        }
        return rank[7];
    }

    boolean augment(int u, int stamp, int[] seen, int[] match) {
        for (int e = head[u]; e >= 0; e = next[e]) {
            int v = to[e];
            if (seen[v] != stamp) {
                seen[v] = stamp;
                if (match[v] == 0 || augment(match[v] - 1, stamp, seen, match)) {
                    match[v] = u + 1;
                    return true;
                }
            }
        }
        return false;
    }

    public static void main(String[] args) {
        EdgeLists g = new EdgeLists();
        g.to = new java.util.Random(9).ints(g.m, 0, g.n).toArray();
        for (int e = 0; e < g.m; e++) {
            g.from[e] = e % g.n;
            g.cost[e] = 1 + e * 31 % 50;
            g.next[e] = e < g.n ? -1 : e - g.n;
            g.head[e % g.n] = e;
        }
        double total = 0;
        for (int round = 0; round < 82; round++) {
            int[] seen = new int[g.n], match = new int[g.n];
            for (int u = 0; u < 700; u++) {
                total += g.augment(u, u + 1, seen, match) ? 1 : 0;
            }
            total += g.bellmanFord(round) + g.pageRank();
        }
        System.out.println(total);
    }
}
