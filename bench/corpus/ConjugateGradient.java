/** Conjugate gradients on a sparse matrix in compressed rows. */
public class ConjugateGradient {
    private final int n = 2000;
    private final int[] rowStart = new int[n + 1];
    private final int[] column = new int[n * 5];
    private final double[] value = new double[n * 5];

    ConjugateGradient() {
        for (int k = 0; k < value.length; k++) {
            column[k] = (k / 5 + (k % 5 - 2) * 7 + n) % n;
            value[k] = k % 5 == 2 ? 4.001 : -1;
            rowStart[k / 5 + 1] = k + 1;
        }
    }

    void multiply(double[] x, double[] y) {
        for (int row = 0; row < n; row++) {
            double sum = 0.0;
            for (int k = rowStart[row]; k < rowStart[row + 1]; k++) {
                sum += value[k] * x[column[k]];
            }
            y[row] = sum;
        }
    }

    static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    double solve(int source) {
        double[] x = new double[n], r = new double[n], q = new double[n];
        r[source] = 1;
        double[] p = r.clone();
        double rho = 1;
        for (int step = 0; step < 25; step++) {
            multiply(p, q);
            double alpha = rho / dot(p, q);
            for (int i = 0; i < n; i++) {
                x[i] += alpha * p[i];
                r[i] -= alpha * q[i];
            }
            double next = dot(r, r), beta = next / rho;
            for (int i = 0; i < n; i++) {
                p[i] = r[i] + beta * p[i];
            }
            rho = next;
        }
        return x[source];
    }

    public static void main(String[] args) {
        ConjugateGradient solver = new ConjugateGradient();
        double total = 0;
        for (int source = 0; source < 25; source++) {
            total += solver.solve(source);
        }
        System.out.println(total);
    }
}
