/** Compression functions in the manner of SHA-1 and SHA-256. */
public class DigestRounds {
    static void narrow(int[] state, int[] w) {
        for (int t = 16; t < 80; t++) {
            int x = w[t - 3] ^ w[t - 8] ^ w[t - 14] ^ w[t - 16];
            w[t] = x << 1 | x >>> 31;
        }
        int a = state[0], b = state[1], c = state[2], d = state[3], e = state[4];
        for (int t = 0; t < 80; t++) {
            int f = t < 20 ? (b & c) | (~b & d) : b ^ c ^ d;
            int temp = (a << 5 | a >>> 27) + f + e + w[t] + 0x5A827999;
            e = d;
            d = c;
            c = b << 30 | b >>> 2;
            b = a;
            a = temp;
        }
        state[0] += a;
        state[4] += e;
    }

    static void wide(int[] state, int[] w) {
        for (int t = 16; t < 64; t++) {
            int x = w[t - 15], y = w[t - 2];
            int s0 = (x >>> 7 | x << 25) ^ (x >>> 18 | x << 14) ^ (x >>> 3);
            int s1 = (y >>> 17 | y << 15) ^ (y >>> 19 | y << 13) ^ (y >>> 10);
            w[t] = w[t - 16] + s0 + w[t - 7] + s1;
        }
        int a = state[0], b = state[1], c = state[2], d = state[3];
        int e = state[4], f = state[5], g = state[6], h = state[7];
        for (int t = 0; t < 64; t++) {
            int t1 = h + (Integer.rotateRight(e, 6) ^ Integer.rotateRight(e, 11)) + ((e & f) ^ (~e & g)) + w[t];
            int t2 = ((a >>> 2 | a << 30) ^ (a >>> 13 | a << 19)) + ((a & b) ^ (a & c) ^ (b & c));
            h = g;
            g = f;
            f = e;
            e = d + t1;
            d = c;
            c = b;
            b = a;
            a = t1 + t2;
        }
        state[1] += a;
        state[5] += e;
    }

    public static void main(String[] args) {
        int[] state = {1, 2, 3, 4, 5, 6, 7, 8}, words = new int[80];
        for (int block = 0; block < 11000; block++) {
            words[block & 15] = block;
            narrow(state, words);
            wide(state, words);
        }
        System.out.println(java.util.Arrays.toString(state));
    }
}
