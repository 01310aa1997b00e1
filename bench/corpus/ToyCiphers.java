/** RC4, XTEA and ChaCha-style rounds. */
public class ToyCiphers {
    static void rc4(int[] s, byte[] data) {
        int i = 0, j = 0;
        for (int k = 0; k < data.length; k++) {
            i = (i + 1) & 255;
            j = (j + s[i]) & 255;
            int t = s[i];
            s[i] = s[j];
            s[j] = t;
            data[k] ^= (byte) s[(s[i] + s[j]) & 255];
        }
    }

    static long xtea(long block, int[] key) {
        int v0 = (int) (block >>> 32), v1 = (int) block, sum = 0;
        for (int round = 0; round < 32; round++) {
            v0 += (((v1 << 4) ^ (v1 >>> 5)) + v1) ^ (sum + key[sum & 3]);
            sum += 0x9E3779B9;
            v1 += (((v0 << 4) ^ (v0 >>> 5)) + v0) ^ (sum + key[(sum >>> 11) & 3]);
        }
        return (long) v0 << 32 | v1 & 0xFFFFFFFFL;
    }

    static int rotate(int v, int n) {
        return (v << n) | (v >>> (32 - n));
    }

    static void quarter(int[] x, int a, int b, int c, int d) {
        x[a] += x[b];
        x[d] = rotate(x[d] ^ x[a], 16);
        x[c] += x[d];
        x[b] = rotate(x[b] ^ x[c], 12);
        x[a] += x[b];
        x[d] = rotate(x[d] ^ x[a], 8);
        x[c] += x[d];
        x[b] = rotate(x[b] ^ x[c], 7);
    }

    public static void main(String[] args) {
        int[] box = new int[256], state = new int[16];
        java.util.Arrays.setAll(box, i -> i * 77 & 255);
        state[0] = 1;
        byte[] data = new byte[40];
        long block = 1;
        for (int round = 0; round < 38000; round++) {
            rc4(box, data);
            block = xtea(block + data[3], state);
            for (int i = 0; i < 4; i++) {
                quarter(state, i, 4 + i, 8 + i, 12 + i);
                quarter(state, i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
            }
        }
        System.out.println(block);
    }
}
