/** The game of Life on a torus and on a bordered flat grid, and a one-dimensional automaton. */
public class CellularWorlds {
    static final int W = 32, H = 24;

    static boolean[][] torus(boolean[][] cells) {
        boolean[][] next = new boolean[H][W];
        for (int y = 0; y < H; y++) {
            for (int x = 0; x < W; x++) {
                int alive = 0;
                for (int dy = -1; dy <= 1; dy++) {
                    for (int dx = -1; dx <= 1; dx++) {
                        if ((dx != 0 || dy != 0) && cells[(y + dy + H) % H][(x + dx + W) % W]) {
                            alive++;
                        }
                    }
                }
                next[y][x] = alive == 3 || (alive == 2 && cells[y][x]);
            }
        }
        return next;
    }

    static byte[] flat(byte[] g, int w) {
        byte[] next = new byte[g.length];
        for (int i = w + 1; i < g.length - w - 1; i++) {
            int n = g[i - w - 1] + g[i - w] + g[i - w + 1] + g[i - 1] + g[i + 1]
                    + g[i + w - 1] + g[i + w] + g[i + w + 1];
            next[i] = (byte) (n == 3 || n == 2 && g[i] == 1 ? 1 : 0);
        }
        return next;
    }

    static int[] elementary(int[] line, int rule) {
        int[] next = new int[line.length];
        for (int i = 1; i + 1 < line.length; i++) {
            next[i] = rule >> (line[i - 1] << 2 | line[i] << 1 | line[i + 1]) & 1;
        }
        return next;
    }

    public static void main(String[] args) {
        boolean[][] cells = new boolean[H][W];
        byte[] grid = new byte[4096];
        int[] line = new int[4096];
        for (int i = 0; i < 4096; i++) {
            line[i] = grid[i] = (byte) (i * i % 37 & 1);
            cells[i / W % H][i % W] = line[i] == 1;
        }
        long hash = 0;
        for (int generation = 0; generation < 390; generation++) {
            cells = torus(cells);
            grid = flat(grid, 64);
            line = elementary(line, 30);
            hash = hash * 3 + (cells[5][5] ? 1 : 0) + grid[2000] + line[2000];
        }
        System.out.println(hash);
    }
}
