/** Breadth-first search of a grid and depth-first search of adjacency arrays. */
public class ArraySearches {
    static final int[] DX = {1, 0, -1, 0}, DY = {0, 1, 0, -1};

    static int breadthFirst(boolean[][] wall, int w, int h) {
        int[] dist = new int[w * h], queue = new int[w * h];
        java.util.Arrays.fill(dist, 1, dist.length, -1);
        int head = 0, tail = 1;
        while (head < tail) {
            int cell = queue[head++];
            int x = cell % w, y = cell / w;
            for (int d = 0; d < 4; d++) {
                int nx = x + DX[d], ny = y + DY[d];
                if (nx < 0 || ny < 0 || nx >= w || ny >= h || wall[ny][nx]) {
                    continue;
                }
                if (dist[ny * w + nx] == -1) {
                    dist[ny * w + nx] = dist[cell] + 1;
                    queue[tail++] = ny * w + nx;
                }
            }
        }
        return dist[queue[tail - 1]];
    }

    static int depthFirst(int[][] adjacent, int start) {
        boolean[] seen = new boolean[adjacent.length];
        int[] stack = new int[adjacent.length + 1];
        int top = 0, order = 0;
        stack[top++] = start;
        while (top > 0) {
            int u = stack[--top];
            order = order * 31 + u;
            for (int v : adjacent[u]) {
                if (!seen[v]) {
                    seen[v] = true;
                    stack[top++] = v;
                }
            }
        }
        return order;
    }

    public static void main(String[] args) {
        int n = 10000;
        boolean[][] wall = new boolean[80][80];
        int[][] adjacent = new int[n][];
        for (int i = 0; i < n; i++) {
            wall[i / 80 % 80][i % 80] = i * i % 11 == 5;
            adjacent[i] = new int[] {(i + 1) % n, i * 7 % n, i * 13 % n, i / 2, (i + 99) % n};
        }
        long sum = 0;
        for (int round = 0; round < 100; round++) {
            sum += breadthFirst(wall, 80, 80) + depthFirst(adjacent, round);
        }
        System.out.println(sum);
    }
}
