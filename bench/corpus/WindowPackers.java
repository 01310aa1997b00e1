/** Run lengths, sliding-window matches and move-to-front coding. */
public class WindowPackers {
    static int runLengths(byte[] in, byte[] out) {
        int i = 0, size = 0;
        while (i < in.length) {
            int run = 1;
            while (i + run < in.length && in[i + run] == in[i] && run < 255) {
                run++;
            }
            out[size++] = (byte) run;
            out[size++] = in[i];
            i += run;
        }
        return size;
    }

    static int matches(byte[] in, int end) {
        int tokens = 0;
        for (int pos = 0; pos < end; tokens++) {
            int best = 1;
            for (int start = Math.max(0, pos - 32); start < pos; start++) {
                int len = 0;
                while (pos + len < end && in[start + len] == in[pos + len]) {
                    len++;
                }
                if (len > best) {
                    best = len;
                }
            }
            pos += best;
        }
        return tokens;
    }

    static int moveToFront(byte[] in) {
        byte[] order = {0, 1, 2, 3, 4, 5, 6, 7};
        int sum = 0;
        for (byte symbol : in) {
            int index = 0;
            while (order[index] != symbol) {
                index++;
            }
            sum += index;
            for (int k = index; k > 0; k--) {
                order[k] = order[k - 1];
            }
            order[0] = symbol;
        }
        return sum;
    }

    public static void main(String[] args) {
        byte[] data = new byte[10000], out = new byte[20000];
        java.util.Random random = new java.util.Random(4);
        for (int i = 1; i < data.length; i++) {
            data[i] = random.nextBoolean() ? data[i - 1] : (byte) random.nextInt(8);
        }
        long sum = 0;
        for (int round = 0; round < 150; round++) {
            sum += runLengths(data, out) + matches(data, 2000 + round) + moveToFront(data);
        }
        System.out.println(sum);
    }
}
