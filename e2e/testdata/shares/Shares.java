/** Spends 60, 30 and 10 percent of its time in the methods whose names end in 6, 3 and 1, beside a sleeping thread. */
public class Shares {
    static int sink = 1;

    static int step(int x) {
        x ^= x << 13;
        x ^= x >>> 17;
        return x ^ x << 5;
    }

    static int spin(int x, int rounds) {
        for (int i = 0; i < rounds; i++) {
            x = step(x);
        }
        return x;
    }

    static int loop6(int x) { return spin(x, 6000); }

    static int loop3(int x) { return spin(x, 3000); }

    static int loop1(int x) { return spin(x, 1000); }

    static int leaf6(int x) { return step(step(step(step(step(step(x)))))); }

    static int leaf3(int x) { return step(step(step(x))); }

    static int leaf1(int x) { return step(x); }

    public static void main(String[] args) {
        Thread sleeper = new Thread(() -> {
            try {
                Thread.sleep(Long.MAX_VALUE);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }, "sleeper");
        sleeper.setDaemon(true);
        sleeper.start();
        int x = sink;
        // Each kind runs for thousands of samples. With hundreds, chance alone moves a share by several points.
        if (args[0].equals("loop")) {
            for (int i = 0; i < 100_000; i++) {
                x = loop1(loop3(loop6(x)));
            }
        } else {
            for (int i = 0; i < 60_000_000; i++) {
                x = leaf1(leaf3(leaf6(x)));
            }
        }
        sink = x;
    }
}
