/** Binary search, lower bound and an integer square root by bisection. */
public class Bisections {
    static int search(int[] a, int key) {
        int low = 0, high = a.length - 1;
        while (low <= high) {
            int mid = (low + high) >>> 1;
            if (a[mid] < key) {
                low = mid + 1;
            } else if (a[mid] > key) {
                high = mid - 1;
            } else {
                return mid;
            }
        }
        return -1;
    }

    static int lowerBound(long[] a, long key) {
        int lo = 0, hi = a.length;
        while (lo < hi) {
            int mid = lo + (hi - lo) / 2;
            if (a[mid] < key) {
                lo = mid + 1;
            } else {
                hi = mid;
            }
        }
        return lo;
    }

    static long squareRoot(long n) {
        long lo = 0, hi = 1 << 14;
        while (hi - lo > 1) {
            long mid = (lo + hi) / 2;
            if (mid * mid <= n) {
                lo = mid;
            } else {
                hi = mid;
            }
        }
        return lo;
    }

    public static void main(String[] args) {
        int[] triples = new int[20000];
        long[] squares = new long[20000];
        for (int i = 0; i < triples.length; i++) {
            triples[i] = i * 3;
            squares[i] = (long) i * i;
        }
        long sum = 0;
        for (int q = 0; q < 240000; q++) {
            sum += search(triples, q * 17 % 60000) + lowerBound(squares, q * 4001L) + squareRoot(q * 911L);
        }
        System.out.println(sum);
    }
}
