/** Multiplies jagged matrices in three loop orders. */
public class MatrixOrders {
    static void ijk(double[][] a, double[][] b, double[][] c, int n) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                double sum = 0;
                for (int k = 0; k < n; k++) {
                    sum += a[i][k] * b[k][j];
                }
                c[i][j] = sum;
            }
        }
    }

    static void ikj(double[][] a, double[][] b, double[][] c) {
        for (int i = 0; i < a.length; i++) {
            double[] out = c[i];
            for (int k = 0; k < b.length; k++) {
                double factor = a[i][k];
                double[] row = b[k];
                for (int j = 0; j < row.length; j++) {
                    out[j] += factor * row[j];
                }
            }
        }
    }

    static void inPlace(double[][] a, double[][] b, double[][] c) {
        for (int j = 0; j < b[0].length; j++) {
            for (int i = 0; i < a.length; i++) {
                for (int k = 0; k < b.length; k++) {
                    c[i][j] += a[i][k] * b[k][j];
                }
            }
        }
    }

    public static void main(String[] args) {
        int n = 60;
        double[][] a = new double[n][n], b = new double[n][n], c = new double[n][n];
        for (int i = 0; i < n * n; i++) {
            a[i / n][i % n] = i % 17 * 0.25;
            b[i / n][i % n] = i % 11 - 4.5;
        }
        for (int round = 0; round < 17; round++) {
            ijk(a, b, c, n);
            ikj(a, b, c);
            inPlace(a, b, c);
        }
        System.out.println(c[3][7] + " " + c[n - 1][n - 2]);
    }
}
