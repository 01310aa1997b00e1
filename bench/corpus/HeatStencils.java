/** Jacobi, over-relaxation and one-dimensional diffusion stencils. */
public class HeatStencils {
    static final int SIZE = 80;

    static void jacobi(double[][] from, double[][] to) {
        for (int i = 1; i < SIZE - 1; i++) {
            for (int j = 1; j < SIZE - 1; j++) {
                to[i][j] = 0.25 * (from[i - 1][j] + from[i + 1][j] + from[i][j - 1] + from[i][j + 1]);
            }
        }
    }

    static void relax(double[][] grid, double omega) {
        double quarter = omega * 0.25, rest = 1.0 - omega;
        int last = grid.length - 1;
        for (int i = 1; i < last; i++) {
            double[] above = grid[i - 1], row = grid[i], below = grid[i + 1];
            for (int j = 1; j < last; j++) {
                row[j] = quarter * (above[j] + below[j] + row[j - 1] + row[j + 1]) + rest * row[j];
            }
        }
    }

    static void diffuse(double[] u, double[] next, double rate) {
        for (int i = 1; i < u.length - 1; i++) {
            next[i] = u[i] + rate * (u[i - 1] - 2 * u[i] + u[i + 1]);
        }
    }

    public static void main(String[] args) {
        double[][] a = new double[SIZE][SIZE], b = new double[SIZE][SIZE];
        double[] rod = new double[5000], spare = new double[5000];
        java.util.Arrays.fill(a[0], 100);
        java.util.Arrays.setAll(rod, i -> i % 90);
        for (int step = 0; step < 100; step++) {
            jacobi(a, b);
            relax(b, 1.25);
            jacobi(b, a);
            relax(a, 1.25);
            diffuse(rod, spare, 0.2);
            diffuse(spare, rod, 0.2);
        }
        System.out.println(a[10][40] + " " + rod[2500]);
    }
}
