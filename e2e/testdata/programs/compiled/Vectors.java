// flags: -Xbatch
import java.util.*;

/** Loops that run on vectors, for many lengths, starts and overlaps, and loops that only look as if they could. */
public class Vectors {
    static void ints(int[] a, int[] b, int from, int to, int k) {
        for (int i = from; i < to; i++) a[i] = (a[i] * k + (b[i] >> 3)) ^ (b[i] << 5);
        for (int i = from; i < to; i++) b[i] = Math.max(Math.abs(a[i]), k) - (a[i] >>> 7) + i;
    }

    static void shifted(int[] a, int[] b, int x, int y, int n) {
        for (int i = 0; i < n; i++) a[x + i] = b[i + y] + 1;
    }

    static void longs(long[] a, int[] b, int from, int to, long k) {
        for (int i = from; i < to; i++) a[i] = (a[i] << 3) - (a[i] >>> 9 | k) + b[i] + i;
    }

    static void floats(float[] f, double[] d, int[] n, int from, int to, double k) {
        for (int i = from; i < to; i++) f[i] = f[i] * 0.5f + n[i] / (float) k;
        for (int i = from; i < to; i++) d[i] = Math.sqrt(d[i]) / k - f[i] * (double) n[i];
    }

    static void narrow(byte[] a, byte[] b, char[] c, short[] s, int from, int to, int k) {
        for (int i = from; i < to; i++) a[i] = (byte) (a[i] + b[i] ^ k);
        for (int i = from; i < to; i++) c[i] += (char) (k - s[i]);
        for (int i = from; i < to; i++) b[i] = (byte) (a[i] >> 1); // needs the high bits
        for (int i = from; i < to; i++) s[i] = (short) k;
    }

    static long sums(int[] a, long[] l, byte[] b, char[] c, short[] s, int from, int to, int start) {
        long wide = start, bits = start;
        int dot = start, least = start, most = start, all = -1, unsigned = 0, running = 0;
        for (int i = from; i < to; i++) wide += a[i];
        for (int i = from; i < to; i++) bits ^= l[i];
        for (int i = from; i < to; i++) dot += b[i] * s[i] + c[i];
        for (int i = from; i < to; i++) least = Math.min(least, a[i]);
        for (int i = from; i < to; i++) most = Math.max(a[i], most);
        for (int i = from; i < to; i++) all &= a[i] | ~(1 << 20);
        for (int i = from; i < to; i++) unsigned += b[i] & 0xFF;
        for (int i = from; i < to; i++) a[i] = running += a[i]; // each needs the one before
        return Objects.hash(wide, bits, dot, least, most, all, unsigned, running);
    }

    public static void main(String[] args) {
        final int size = 150;
        Random random = new Random(1);
        long sum = 0;
        for (int round = 0; round < 3000; round++) {
            int[] a = random.ints(size).toArray(), b = round % 3 == 0 ? a : random.ints(size).toArray();
            long[] l = random.longs(size).toArray();
            double[] d = random.doubles(size, -1, 9).toArray();
            float[] f = new float[size];
            byte[] x = new byte[size], y = round % 2 == 0 ? x : new byte[size];
            char[] c = new char[size];
            short[] s = new short[size];
            random.nextBytes(x);
            for (int i = 0; i < size; i++) f[i] = s[i] = (short) (c[i] = (char) random.nextInt());
            int from = random.nextInt(12), to = random.nextInt(size + 1) + (round == 2900 ? size : 0), k = random.nextInt();
            try {
                sum += sums(a, l, x, c, s, from, to, k);
                ints(a, b, from, to, k);
                shifted(a, b, random.nextInt(12), random.nextInt(12), Math.min(to, size - 12));
                longs(l, a, from, to, random.nextLong());
                floats(f, d, b, from, to, k % 3);
                narrow(x, y, c, s, from, to, k);
            } catch (ArrayIndexOutOfBoundsException e) {
                System.out.println(e.getMessage());
            }
            sum = 31 * sum + Arrays.deepHashCode(new Object[] {a, b, l, d, f, x, y, c, s});
            if (round % 1000 == 999) System.out.println(sum);
        }
    }
}
