/** Arithmetic, calls of every kind, jumps, and locks of objects that have a hash, as many rounds as the argument says. */
public class Churn {
    interface Step { long apply(long x); }

    static class Doubler implements Step {
        @Override public long apply(long x) { return x * 2 + 1; }
    }

    static long fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

    static synchronized long locked(long x) { return x ^ x >>> 7; }

    static class Never {}

    static int isNever(Object o) { return o instanceof Never ? 1 : 0; }

    public static void main(String[] args) {
        Step[] steps = {new Doubler(), x -> x - 3, x -> x / 5};
        long[] cells = new long[16];
        long total = 0;
        for (int i = Integer.parseInt(args[0]); i > 0; i--) {
            total += steps[i % 3].apply(total) + fibonacci(i & 3) + (long) Math.sqrt(i);
            cells[i & 15] = locked(total) + System.identityHashCode(cells);
            Object key = new Object();
            total += key.hashCode() & 1;
            synchronized (key) { total += isNever(null); }
            // The first two cases are segments that only jump.
            switch (i & 3) {
                case 0: break;
                case 1: continue;
                default: total++;
            }
            total ^= i;
        }
    }
}
