/** Power iteration on a computed matrix and on a stored one. */
public class PowerIteration {
    static double entry(int i, int j) {
        return 1.0 / ((i + j) * (i + j + 1) / 2 + i + 1);
    }

    static void applyComputed(int n, double[] v, double[] out) {
        for (int i = 0; i < n; i++) {
            double sum = 0;
            for (int j = 0; j < n; j++) {
                sum += entry(i, j) * v[j];
            }
            out[i] = sum;
        }
    }

    static void applyStored(double[][] m, double[] v, double[] out) {
        for (int i = 0; i < m.length; i++) {
            out[i] = 0;
            for (int j = 0; j < m[i].length; j++) {
                out[i] += m[i][j] * v[j];
            }
        }
    }

    static double normalise(double[] v) {
        double squares = 0;
        for (double e : v) {
            squares += e * e;
        }
        double norm = Math.sqrt(squares);
        for (int i = 0; i < v.length; i++) {
            v[i] /= norm;
        }
        return norm;
    }

    public static void main(String[] args) {
        int n = 100;
        double[][] transposed = new double[n][n];
        for (int i = 0; i < n * n; i++) {
            transposed[i % n][i / n] = entry(i / n, i % n);
        }
        double[] u = new double[n], v = new double[n];
        u[0] = 1;
        double norm = 0;
        for (int step = 0; step < 340; step++) {
            applyComputed(n, u, v);
            applyStored(transposed, v, u);
            norm = normalise(u);
        }
        System.out.println(Math.sqrt(norm));
    }
}
