/** Base64 and variable-length encodings of bytes. */
public class ByteEncodings {
    static final char[] ALPHABET =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".toCharArray();
    static final int[] VALUE = new int[128];

    static char[] encode(byte[] in) {
        char[] out = new char[in.length / 3 * 4];
        for (int i = 0, o = 0; i < in.length; i += 3) {
            int n = (in[i] & 0xff) << 16 | (in[i + 1] & 0xff) << 8 | (in[i + 2] & 0xff);
            out[o++] = ALPHABET[n >>> 18];
            out[o++] = ALPHABET[(n >>> 12) & 63];
            out[o++] = ALPHABET[(n >>> 6) & 63];
            out[o++] = ALPHABET[n & 63];
        }
        return out;
    }

    static void decode(char[] in, byte[] out) {
        int buffer = 0, bits = 0, length = 0;
        for (char c : in) {
            buffer = buffer << 6 | VALUE[c];
            bits += 6;
            if (bits >= 8) {
                bits -= 8;
                out[length++] = (byte) (buffer >> bits);
            }
        }
    }

    static int varints(byte[] out, int first, int count) {
        int position = 0;
        for (int i = 0; i < count; i++) {
            int v = first + i * i;
            while ((v & ~0x7F) != 0) {
                out[position++] = (byte) (v & 0x7F | 0x80);
                v >>>= 7;
            }
            out[position++] = (byte) v;
        }
        return position;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 64; i++) {
            VALUE[ALPHABET[i]] = i;
        }
        byte[] data = new byte[9000];
        long sum = 0;
        for (int round = 0; round < 370; round++) {
            sum += varints(data, round, 2500);
            decode(encode(data), data);
            sum = sum * 31 + data[round];
        }
        System.out.println(sum);
    }
}
