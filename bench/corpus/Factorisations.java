/** LU and Cholesky factorisations of a positive definite matrix. */
public class Factorisations {
    static double[][] build(int n) {
        double[][] m = new double[n][n];
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                m[i][j] = i == j ? n : 1.0 / (1 + Math.abs(i - j));
            }
        }
        return m;
    }

    static double lu(double[][] a) {
        int n = a.length;
        for (int k = 0; k < n - 1; k++) {
            for (int i = k + 1; i < n; i++) {
                double factor = a[i][k] / a[k][k];
                a[i][k] = factor;
                for (int j = k + 1; j < n; j++) {
                    a[i][j] -= factor * a[k][j];
                }
            }
        }
        return a[n - 1][n - 1];
    }

    static double cholesky(double[][] a) {
        int n = a.length;
        double[][] l = new double[n][n];
        for (int i = 0; i < n; i++) {
            for (int j = 0; j <= i; j++) {
                double s = a[i][j];
                for (int k = 0; k < j; k++) {
                    s -= l[i][k] * l[j][k];
                }
                l[i][j] = i == j ? Math.sqrt(s) : s / l[j][j];
            }
        }
        return l[n - 1][n - 1];
    }

    public static void main(String[] args) {
        double total = 0;
        for (int round = 0; round < 20; round++) {
            total += lu(build(100)) + cholesky(build(125));
        }
        System.out.println(total);
    }
}
