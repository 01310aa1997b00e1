/** Products and transposes of matrices kept in flat arrays. */
public class FlatMatrices {
    private static final int N = 48;

    static void multiply(float[] a, float[] b, float[] c, int n) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                float sum = 0f;
                for (int k = 0; k < n; k++) {
                    sum += a[i * n + k] * b[k * n + j];
                }
                c[i * n + j] = sum;
            }
        }
    }

    static double[] square(double[] a) {
        double[] c = new double[N * N];
        for (int i = 0; i < N; i++) {
            for (int k = 0; k < N; k++) {
                double x = a[i * N + k];
                for (int j = 0; j < N; j++) {
                    c[i * N + j] += x * a[k * N + j];
                }
            }
        }
        return c;
    }

    static void transpose(int[] m, int size) {
        for (int r = 0; r < size; r++) {
            for (int c = r + 1; c < size; c++) {
                int t = m[r * size + c];
                m[r * size + c] = m[c * size + r];
                m[c * size + r] = t;
            }
        }
    }

    public static void main(String[] args) {
        float[] a = new float[N * N], c = new float[N * N];
        double[] d = new double[N * N];
        int[] m = new int[360 * 360];
        for (int i = 0; i < a.length; i++) {
            d[i] = a[i] = i % 13 * 0.5f;
            m[i] = i;
        }
        double total = 0;
        for (int round = 0; round < 29; round++) {
            multiply(a, a, c, N);
            transpose(m, 360);
            total += c[round] + square(d)[round] + m[round];
        }
        System.out.println(total);
    }
}
