/** Work for machine code: calls, deep recursion, exceptions, array copies, allocation, natives and a lock. */
public class Compiled {
    static final Object LOCK = new Object();
    static final RuntimeException FAILURE = new RuntimeException();
    static final byte[] FROM = new byte[4096], TO = new byte[4096];
    static Object sink;

    static int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }

    static int descend(int depth, boolean fails) {
        if (depth > 0) return descend(depth - 1, fails) + 1;
        if (fails) throw FAILURE;
        return 0;
    }

    static long[] make() { return new long[14]; }

    static int round(int i) {
        System.arraycopy(FROM, 0, TO, 0, FROM.length);
        sink = make();
        try {
            return fib(8) + descend(i % 1000 == 0 ? 5000 : 10, i % 16 == 1) + (System.nanoTime() == 0 ? 1 : 0);
        } catch (RuntimeException e) {
            return -1;
        }
    }

    public static long work(int rounds) {
        long sum = 0;
        for (int i = 0; i < rounds; i++) sum += round(i);
        return sum;
    }

    /** Runs a loop without calls until the thread is forced out. */
    public static void spin() {
        for (int x = 1; x != 0; x ^= x << 5) x ^= x >>> 7; // neither step can make zero
    }

    static void enter() {
        synchronized (LOCK) {
            sink = LOCK;
        }
    }

    public static void lock(int times) {
        for (int i = 0; i < times; i++) enter();
    }

    public static void contend() throws InterruptedException {
        Thread thread = new Thread(() -> lock(1), "waiter");
        synchronized (LOCK) {
            thread.start();
            while (thread.getState() != Thread.State.BLOCKED) Thread.sleep(1);
        }
        thread.join();
    }
}
