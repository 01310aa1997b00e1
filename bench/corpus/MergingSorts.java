/** Top-down and bottom-up merge sorts. */
public class MergingSorts {
    static void topDown(int[] a, int[] tmp, int lo, int hi) {
        if (hi - lo < 2) {
            return;
        }
        int mid = (lo + hi) / 2;
        topDown(a, tmp, lo, mid);
        topDown(a, tmp, mid, hi);
        int i = lo, j = mid, k = lo;
        while (i < mid && j < hi) {
            tmp[k++] = a[i] <= a[j] ? a[i++] : a[j++];
        }
        while (i < mid) {
            tmp[k++] = a[i++];
        }
        for (int p = lo; p < k; p++) {
            a[p] = tmp[p];
        }
    }

    static long[] bottomUp(long[] from) {
        int n = from.length;
        long[] to = new long[n];
        for (int width = 1; width < n; width *= 2) {
            for (int lo = 0; lo < n; lo += 2 * width) {
                int mid = Math.min(lo + width, n), hi = Math.min(mid + width, n);
                for (int k = lo, i = lo, j = mid; k < hi; k++) {
                    if (i < mid && (j >= hi || from[i] <= from[j])) {
                        to[k] = from[i++];
                    } else {
                        to[k] = from[j++];
                    }
                }
            }
            long[] t = from;
            from = to;
            to = t;
        }
        return from;
    }

    public static void main(String[] args) {
        int x = 2463534;
        long sum = 0;
        for (int round = 0; round < 34; round++) {
            int[] a = new int[8000];
            long[] b = new long[a.length];
            for (int i = 0; i < a.length; i++) {
                x ^= x << 13;
                x ^= x >>> 17;
                x ^= x << 5;
                b[i] = a[i] = x;
            }
            topDown(a, new int[a.length], 0, a.length);
            sum += a[17] + bottomUp(b)[4000];
        }
        System.out.println(sum);
    }
}
