/** A radix-2 Fourier transform and a Walsh-Hadamard transform. */
public class Butterflies {
    static void fft(double[] re, double[] im) {
        int n = re.length;
        for (int i = 1, j = 0; i < n; i++) {
            int bit = n >> 1;
            for (; (j & bit) != 0; bit >>= 1) {
                j ^= bit;
            }
            j ^= bit;
            if (i < j) {
                double t = re[i];
                re[i] = re[j];
                re[j] = t;
                t = im[i];
                im[i] = im[j];
                im[j] = t;
            }
        }
        for (int len = 2; len <= n; len <<= 1) {
            double c = StrictMath.cos(2 * Math.PI / len), s = -StrictMath.sin(2 * Math.PI / len);
            for (int i = 0; i < n; i += len) {
                double wr = 1, wi = 0;
                for (int k = 0; k < len / 2; k++) {
                    int a = i + k, b = a + len / 2;
                    double tr = re[b] * wr - im[b] * wi;
                    double ti = re[b] * wi + im[b] * wr;
                    re[b] = re[a] - tr;
                    im[b] = im[a] - ti;
                    re[a] += tr;
                    im[a] += ti;
                    double next = wr * c - wi * s;
                    wi = wr * s + wi * c;
                    wr = next;
                }
            }
        }
    }

    static void hadamard(long[] a) {
        for (int h = 1; h < a.length; h *= 2) {
            for (int i = 0; i < a.length; i += 2 * h) {
                for (int j = i; j < i + h; j++) {
                    long x = a[j], y = a[j + h];
                    a[j] = x + y;
                    a[j + h] = x - y;
                }
            }
        }
    }

    public static void main(String[] args) {
        double total = 0;
        for (int round = 0; round < 30; round++) {
            double[] re = new double[4096], im = new double[4096];
            long[] signal = new long[8192];
            for (int i = 0; i < re.length; i++) {
                re[i] = signal[i] = (i * 7 + round) % 23;
            }
            fft(re, im);
            hadamard(signal);
            total += re[5] + im[9] + signal[3];
        }
        System.out.println(total);
    }
}
