/** Union-find with path halving in fields and with recursive compression in a parameter. */
public class DisjointSets {
    private final int[] parent, size;

    DisjointSets(int n) {
        parent = new int[n];
        size = new int[n];
        for (int i = 0; i < n; i++) {
            parent[i] = i;
            size[i] = 1;
        }
    }

    int find(int x) {
        while (parent[x] != x) {
            parent[x] = parent[parent[x]];
            x = parent[x];
        }
        return x;
    }

    boolean union(int a, int b) {
        int ra = find(a), rb = find(b);
        if (ra == rb) {
            return false;
        }
        if (size[ra] < size[rb]) {
            parent[ra] = rb;
            size[rb] += size[ra];
        } else {
            parent[rb] = ra;
            size[ra] += size[rb];
        }
        return true;
    }

    static int root(int[] up, int x) {
        return up[x] == x ? x : (up[x] = root(up, up[x]));
    }

    public static void main(String[] args) {
        int n = 5000;
        long seed = 88172645463325252L, merges = 0;
        for (int round = 0; round < 30; round++) {
            DisjointSets sets = new DisjointSets(n);
            int[] up = sets.parent.clone();
            for (int e = 0; e < 2 * n; e++) {
                seed ^= seed << 13;
                seed ^= seed >>> 7;
                seed ^= seed << 17;
                int a = (int) ((seed >>> 1) % n), b = (int) ((seed >>> 33) % n);
                if (sets.union(a, b)) {
                    merges++;
                }
                up[root(up, a)] = root(up, b);
            }
            merges += root(up, 0);
        }
        System.out.println(merges);
    }
}
