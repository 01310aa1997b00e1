/** FNV, polynomial and Murmur-style hashes. */
public class HashMixers {
    static long fnv(byte[] data) {
        long hash = 0xcbf29ce484222325L;
        for (byte b : data) {
            hash ^= b & 0xff;
            hash *= 0x100000001b3L;
        }
        return hash;
    }

    static int polynomial(byte[] data, int offset, int length) {
        int h = 0;
        for (int i = 0; i < length; i++) {
            h = 31 * h + data[offset + i];
        }
        return h;
    }

    static int murmur(byte[] data, int h) {
        for (int i = 0; i + 4 <= data.length; i += 4) {
            int k = (data[i] & 0xff) | (data[i + 1] & 0xff) << 8 | (data[i + 2] & 0xff) << 16 | data[i + 3] << 24;
            k *= 0xcc9e2d51;
            k = (k << 15) | (k >>> 17);
            h ^= k * 0x1b873593;
            h = Integer.rotateLeft(h, 13) * 5 + 0xe6546b64;
        }
        return h ^ h >>> 16;
    }

    static long finish(long z) {
        z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }

    public static void main(String[] args) {
        byte[] data = new byte[4096];
        long sum = 0;
        for (int round = 0; round < 730; round++) {
            for (int i = 0; i < data.length; i += 3) {
                data[i] = (byte) finish(sum + i);
            }
            sum += fnv(data) + polynomial(data, 1, 4095) + murmur(data, round);
        }
        System.out.println(sum);
    }
}
