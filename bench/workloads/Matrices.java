import java.util.Random;

/** Floating-point array loops: multiplies matrices, and solves linear equations by elimination. */
public class Matrices {
    static final int ROUNDS = 22;
    static final long EXPECTED = 4718556748558921068L;

    static final int SIZE = 120;

    public static void main(String[] args) {
        Random random = new Random(6);
        double[][] a = randomMatrix(random);
        double[][] b = randomMatrix(random);
        double total = 0;
        for (int round = 0; round < ROUNDS; round++) {
            double[][] product = multiply(a, b);
            double[] wanted = b[round % SIZE];
            double[] x = solve(product, wanted);
            for (int i = 0; i < SIZE; i++) {
                Check.that(Math.abs(dot(product[i], x) - wanted[i]) < 1e-6, "x solves the equations");
            }
            total += dot(x, x);
        }
        Check.result(EXPECTED, Double.doubleToLongBits(total));
    }

    static double[][] randomMatrix(Random random) {
        double[][] matrix = new double[SIZE][SIZE];
        for (double[] row : matrix) {
            for (int j = 0; j < row.length; j++) {
                row[j] = random.nextDouble() - 0.5;
            }
        }
        return matrix;
    }

    static double[][] multiply(double[][] a, double[][] b) {
        double[][] product = new double[a.length][b[0].length];
        for (int i = 0; i < a.length; i++) {
            for (int j = 0; j < b[0].length; j++) {
                double sum = 0;
                for (int k = 0; k < b.length; k++) {
                    sum += a[i][k] * b[k][j];
                }
                product[i][j] = sum;
            }
        }
        return product;
    }

    static double dot(double[] x, double[] y) {
        double sum = 0;
        for (int i = 0; i < x.length; i++) {
            sum += x[i] * y[i];
        }
        return sum;
    }

    static double[] solve(double[][] matrix, double[] wanted) {
        int n = wanted.length;
        double[][] rows = new double[n][n + 1];
        for (int i = 0; i < n; i++) {
            System.arraycopy(matrix[i], 0, rows[i], 0, n);
            rows[i][n] = wanted[i];
        }
        for (int column = 0; column < n; column++) {
            int largest = column;
            for (int i = column + 1; i < n; i++) {
                if (Math.abs(rows[i][column]) > Math.abs(rows[largest][column])) {
                    largest = i;
                }
            }
            double[] pivot = rows[largest];
            rows[largest] = rows[column];
            rows[column] = pivot;
            for (int i = column + 1; i < n; i++) {
                double[] row = rows[i];
                double factor = row[column] / pivot[column];
                for (int j = column; j <= n; j++) {
                    row[j] -= factor * pivot[j];
                }
            }
        }
        double[] x = new double[n];
        for (int i = n - 1; i >= 0; i--) {
            x[i] = (rows[i][n] - dot(x, rows[i])) / rows[i][i];
        }
        return x;
    }
}
