/** Range sums by a Fenwick tree and range maxima by a segment tree. */
public class RangeTrees {
    static final int N = 1 << 12;
    static long[] fenwick = new long[N + 1];
    static int[] tree = new int[2 * N];

    static void add(int i, long delta) {
        for (; i <= N; i += i & -i) {
            fenwick[i] += delta;
        }
    }

    static long prefix(int i) {
        long sum = 0;
        while (i > 0) {
            sum += fenwick[i];
            i -= i & -i;
        }
        return sum;
    }

    static void set(int position, int value) {
        int i = position + N;
        tree[i] = value;
        for (i >>= 1; i >= 1; i >>= 1) {
            tree[i] = Math.max(tree[2 * i], tree[2 * i + 1]);
        }
    }

    static int query(int node, int left, int right, int from, int to) {
        if (to < left || right < from) {
            return 0;
        }
        if (from <= left && right <= to) {
            return tree[node];
        }
        int mid = (left + right) / 2;
        return Math.max(query(2 * node, left, mid, from, to), query(2 * node + 1, mid + 1, right, from, to));
    }

    public static void main(String[] args) {
        long checksum = 0;
        int state = 1;
        for (int op = 0; op < 80000; op++) {
            state = state * 1664525 + 1013904223;
            int at = (state >>> 8) % N;
            add(at + 1, op);
            checksum += prefix(at) - prefix(at / 2);
            if (op % 4 == 0) {
                checksum ^= query(1, 0, N - 1, at / 2, at);
            } else {
                set(at, state >>> 12);
            }
        }
        System.out.println(checksum);
    }
}
