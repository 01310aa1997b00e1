import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Bytes and bit operations: a sliding-window compressor, its inverse and a 64-bit hash. */
public class Compress {
    static final int ROUNDS = 15;
    static final long EXPECTED = 7139535257073960547L;

    static final int WINDOW = 1 << 14;
    static final int MIN_MATCH = 3;
    static final int MAX_MATCH = MIN_MATCH + 127;
    static final int HASH_BITS = 12;

    public static void main(String[] args) {
        Prose prose = new Prose(5, 1500);
        StringBuilder text = new StringBuilder();
        while (text.length() < 100_000) {
            text.append(prose.sentence()).append('\n');
        }
        byte[] plain = text.toString().getBytes(StandardCharsets.US_ASCII);
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            byte[] packed = compress(plain, 8 + round % 8);
            Check.that(Arrays.equals(plain, expand(packed, plain.length)), "expanding undoes compressing");
            checksum += hash(packed);
        }
        Check.result(EXPECTED, checksum);
    }

    /** Writes an ASCII byte as itself, and a match as a length with the high bit set and a distance. */
    static byte[] compress(byte[] in, int effort) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int[] newest = new int[1 << HASH_BITS];
        int[] previous = new int[in.length];
        Arrays.fill(newest, -1);
        int written = 0;
        for (int at = 0; at + MIN_MATCH <= in.length; at++) {
            int bucket = (in[at] << 16 | in[at + 1] << 8 | in[at + 2]) * 0x9E3779B1 >>> 32 - HASH_BITS;
            previous[at] = newest[bucket];
            newest[bucket] = at;
            if (at < written) {
                continue;
            }
            int length = 0;
            int distance = 0;
            int candidate = previous[at];
            for (int tries = effort; tries > 0 && candidate >= 0 && at - candidate < WINDOW; tries--) {
                int common = commonLength(in, candidate, at);
                if (common > length) {
                    length = common;
                    distance = at - candidate;
                }
                candidate = previous[candidate];
            }
            if (length >= MIN_MATCH) {
                out.write(0x80 | length - MIN_MATCH);
                out.write(distance >> 8);
                out.write(distance);
                written += length;
            } else {
                out.write(in[written++]);
            }
        }
        out.write(in, written, in.length - written);
        return out.toByteArray();
    }

    static int commonLength(byte[] in, int earlier, int later) {
        int limit = Math.min(MAX_MATCH, in.length - later);
        int n = 0;
        while (n < limit && in[earlier + n] == in[later + n]) {
            n++;
        }
        return n;
    }

    static byte[] expand(byte[] in, int size) {
        byte[] out = new byte[size];
        int end = 0;
        for (int at = 0; at < in.length; ) {
            byte code = in[at++];
            if (code >= 0) {
                out[end++] = code;
                continue;
            }
            int from = end - ((in[at++] & 0xFF) << 8 | in[at++] & 0xFF);
            for (int n = (code & 0x7F) + MIN_MATCH; n > 0; n--) {
                out[end++] = out[from++];
            }
        }
        return out;
    }

    static long hash(byte[] data) {
        long hash = data.length;
        for (byte b : data) {
            hash = Long.rotateLeft(hash ^ b & 0xFF, 23) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 29;
        }
        return hash;
    }
}
