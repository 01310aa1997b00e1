/** Writes and reads a prefix code bit by bit, with the tree in an array. */
public class PrefixCodes {
    private static final int[] CODE = {0b0, 0b10, 0b1100, 0b1101, 0b1110, 0b1111};
    private static final int[] LENGTH = {1, 2, 4, 4, 4, 4};
    private static final int[][] TREE = {{~0, 1}, {~1, 2}, {3, 4}, {~2, ~3}, {~4, ~5}};

    private final byte[] buffer = new byte[4096];
    private int written, read;

    void write(int code, int length) {
        for (int i = length - 1; i >= 0; i--) {
            if (((code >> i) & 1) == 1) {
                buffer[written / 8] |= (byte) (1 << (written % 8));
            }
            written++;
        }
    }

    int nextBit() {
        int bit = (buffer[read >> 3] >> (read & 7)) & 1;
        read++;
        return bit;
    }

    int nextSymbol() {
        int node = 0;
        do {
            node = TREE[node][nextBit()];
        } while (node >= 0);
        return ~node;
    }

    public static void main(String[] args) {
        long hash = 7;
        for (int round = 0; round < 70; round++) {
            PrefixCodes stream = new PrefixCodes();
            for (int i = 0; i < 5000; i++) {
                int symbol = (i * i + round) % 13 % 6;
                stream.write(CODE[symbol], LENGTH[symbol]);
            }
            while (stream.read < stream.written) {
                hash = hash * 31 + stream.nextSymbol();
            }
        }
        System.out.println(hash);
    }
}
