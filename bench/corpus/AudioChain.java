/** FIR, biquad and echo filters over a sound buffer. */
public class AudioChain {
    private final double b0 = 0.2, b1 = 0.4, b2 = 0.2, a1 = -0.6, a2 = 0.3;
    private final short[] delay = new short[441];
    private double z1, z2;
    private int cursor;

    static double fir(double[] signal, double[] taps, int length) {
        double peak = 0;
        for (int n = taps.length; n < length; n++) {
            double acc = 0;
            for (int k = 0; k < taps.length; k++) {
                acc += taps[k] * signal[n - k];
            }
            if (acc > peak) {
                peak = acc;
            }
        }
        return peak;
    }

    double biquad(double in) {
        double out = b0 * in + z1;
        z1 = b1 * in - a1 * out + z2;
        z2 = b2 * in - a2 * out;
        return out;
    }

    int echo(int sample) {
        int mixed = sample + delay[cursor] / 2;
        mixed = mixed > 32767 ? 32767 : mixed < -32768 ? -32768 : mixed;
        delay[cursor] = (short) mixed;
        cursor = (cursor + 1) % delay.length;
        return mixed;
    }

    public static void main(String[] args) {
        AudioChain chain = new AudioChain();
        double[] signal = new double[8000], taps = {0.05, 0.1, 0.15, 0.2, 0.2, 0.15, 0.1, 0.05};
        long level = 0;
        for (int block = 0; block < 80; block++) {
            for (int i = 0; i < signal.length; i++) {
                signal[i] = chain.biquad(i % 100 / 50.0 - 1.0);
                level += chain.echo((int) (signal[i] * 20000));
            }
            level += (long) (1000 * fir(signal, taps, 4000));
        }
        System.out.println(level);
    }
}
