// releases: 21+
// flags: -Xbatch

/** The upper half of an unsigned product, in compiled code. */
public class HotUnsignedProducts {
    static long high(long x, long y) { return Math.unsignedMultiplyHigh(x, y) ^ Math.unsignedMultiplyHigh(-3, y); }

    public static void main(String[] args) {
        long[] edges = {0, 1, -1, 1L << 32, Long.MIN_VALUE, Long.MAX_VALUE, 0x9E3779B97F4A7C15L};
        long sum = 0;
        for (int i = 0; i < 3000; i++) sum = sum * 31 + high(i % 2 == 0 ? sum : edges[i % 7], edges[i / 7 % 7]);
        System.out.println(sum);
    }
}
