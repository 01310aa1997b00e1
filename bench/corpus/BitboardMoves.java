/** Knight moves, population counts and bit reversal on 64-bit boards. */
public class BitboardMoves {
    static long knights(long b) {
        long one = (b >>> 1) & 0x7f7f7f7f7f7f7f7fL | (b << 1) & 0xfefefefefefefefeL;
        long two = (b >>> 2) & 0x3f3f3f3f3f3f3f3fL | (b << 2) & 0xfcfcfcfcfcfcfcfcL;
        return one << 16 | one >>> 16 | two << 8 | two >>> 8;
    }

    static int parallelCount(long x) {
        x = x - ((x >>> 1) & 0x5555555555555555L);
        x = (x & 0x3333333333333333L) + ((x >>> 2) & 0x3333333333333333L);
        x = (x + (x >>> 4)) & 0x0f0f0f0f0f0f0f0fL;
        return (int) ((x * 0x0101010101010101L) >>> 56);
    }

    static int sparseCount(long x) {
        int count = 0;
        while (x != 0) {
            x &= x - 1;
            count++;
        }
        return count;
    }

    static int mirror(int v) {
        int r = 0;
        for (int i = 0; i < 32; i++) {
            r = (r << 1) | (v & 1);
            v >>>= 1;
        }
        return r;
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 1; i <= 50000; i++) {
            long board = i * 0x9E3779B97F4A7C15L;
            sum += sparseCount(board) + mirror(i);
            for (long rest = board & board >>> 3 & board >>> 9; rest != 0; rest &= rest - 1) {
                int square = Long.numberOfTrailingZeros(rest);
                sum += parallelCount(knights(1L << square)) + Long.bitCount(rest);
            }
        }
        System.out.println(sum);
    }
}
