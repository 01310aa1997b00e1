/** A cosine transform by table, a Haar wavelet and integer lifting. */
public class Wavelets {
    static final float[][] BASIS = new float[8][8];

    static void cosine(float[] in, float[] out) {
        for (int base = 0; base < out.length; base += 8) {
            for (int u = 0; u < 8; u++) {
                float sum = 0;
                for (int x = 0; x < 8; x++) {
                    sum += in[base + x] * BASIS[u][x];
                }
                out[base + u] = sum * 0.5f;
            }
        }
    }

    static void haar(float[] data) {
        float[] temp = new float[data.length];
        for (int half = data.length / 2; half >= 1; half /= 2) {
            for (int i = 0; i < half; i++) {
                temp[i] = (data[2 * i] + data[2 * i + 1]) / 2;
                temp[half + i] = (data[2 * i] - data[2 * i + 1]) / 2;
            }
            System.arraycopy(temp, 0, data, 0, half * 2);
        }
    }

    static void lift(int[] x, int n) {
        for (int i = 1; i < n - 1; i += 2) {
            x[i] -= (x[i - 1] + x[i + 1]) >> 1;
        }
        for (int i = 2; i < n; i += 2) {
            x[i] += (x[i - 1] + x[i + 1] + 2) >> 2;
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 64; i++) {
            BASIS[i / 8][i % 8] = (float) StrictMath.cos((2 * (i % 8) + 1) * (i / 8) * Math.PI / 16);
        }
        float[] wave = new float[8192], out = new float[2048];
        int[] samples = new int[12000];
        for (int i = 0; i < wave.length; i++) {
            wave[i] = samples[i] = i * i % 251;
        }
        double total = 0;
        for (int round = 0; round < 210; round++) {
            cosine(wave, out);
            float[] copy = wave.clone();
            haar(copy);
            lift(samples, samples.length);
            total += out[round] + copy[round] + samples[round];
        }
        System.out.println(total);
    }
}
