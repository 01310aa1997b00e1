import java.util.Random;

/** Floating-point arrays with strided access: the fast Fourier transform and its inverse. */
public class Fourier {
    static final int ROUNDS = 150;
    static final long EXPECTED = 4706506245507616275L;

    static final int SIZE = 1 << 12;

    private final double[] cosines = new double[SIZE / 2];
    private final double[] sines = new double[SIZE / 2];

    Fourier() {
        for (int i = 0; i < SIZE / 2; i++) {
            cosines[i] = StrictMath.cos(2 * Math.PI * i / SIZE);
            sines[i] = StrictMath.sin(2 * Math.PI * i / SIZE);
        }
    }

    public static void main(String[] args) {
        Fourier fourier = new Fourier();
        double[] signal = new Random(7).doubles(SIZE).toArray();
        double power = 0;
        for (int round = 0; round < ROUNDS; round++) {
            double[] re = signal.clone();
            double[] im = new double[SIZE];
            fourier.transform(re, im);
            power += re[round] * re[round] + im[round] * im[round];
            fourier.transform(im, re); // swapping the parts gives the inverse
            double error = 0;
            for (int i = 0; i < SIZE; i++) {
                error = Math.max(error, Math.abs(re[i] / SIZE - signal[i]));
            }
            Check.that(error < 1e-12, "the inverse restores the signal");
        }
        Check.result(EXPECTED, Double.doubleToLongBits(power));
    }

    void transform(double[] re, double[] im) {
        int shift = Integer.numberOfLeadingZeros(SIZE) + 1;
        for (int i = 0; i < SIZE; i++) {
            int j = Integer.reverse(i) >>> shift;
            if (i < j) {
                swap(re, i, j);
                swap(im, i, j);
            }
        }
        for (int half = 1; half < SIZE; half *= 2) {
            int stride = SIZE / (2 * half);
            for (int start = 0; start < SIZE; start += 2 * half) {
                for (int k = 0; k < half; k++) {
                    int even = start + k;
                    int odd = even + half;
                    double cos = cosines[k * stride];
                    double sin = sines[k * stride];
                    double x = re[odd] * cos + im[odd] * sin;
                    double y = im[odd] * cos - re[odd] * sin;
                    re[odd] = re[even] - x;
                    im[odd] = im[even] - y;
                    re[even] += x;
                    im[even] += y;
                }
            }
        }
    }

    private static void swap(double[] a, int i, int j) {
        double first = a[i];
        a[i] = a[j];
        a[j] = first;
    }
}
