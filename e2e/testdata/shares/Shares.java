/** Spends 60, 30 and 10 percent of its time in the methods whose names end in 6, 3 and 1, or in three lines, beside a sleeping thread. */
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

    static int leaf6(int x) { return stride(stride(stride(stride(stride(stride(x)))))); }

    static int leaf3(int x) { return stride(stride(stride(x))); }

    static int leaf1(int x) { return stride(x); }

    static int lines(int x) {
        x = stride(stride(stride(stride(stride(stride(x))))));
        x = stride(stride(stride(x)));
        return stride(x);
    }

    // A sample may land a few instructions late, so a leaf must be many more than that.
    static int stride(int x) { return step(step(step(x))); }

    interface Work { int on(int x); }

    // The call in perform has too many receivers for any to be inlined.
    static final Work[] WORKS = {Shares::call6, Shares::call3, Shares::call1, x -> x, x -> x + 1};

    static int call6(int x) { return call3Times(call3Times(x)); }

    static int call3(int x) { return call3Times(x); }

    static int call1(int x) { return spin(x, 100); }

    static int call3Times(int x) { return spin(x, 300); }

    static int perform(int x, int depth) {
        if (depth > 0) {
            return perform(x, depth - 1) + 1;
        }
        for (int i = 0; i < 20; i++) {
            for (Work work : WORKS) {
                x = work.on(x);
            }
        }
        return x;
    }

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
        switch (args[0]) {
            case "loop" -> {
                for (int i = 0; i < 100_000; i++) {
                    x = loop1(loop3(loop6(x)));
                }
            }
            case "leaf" -> {
                for (int i = 0; i < 20_000_000; i++) {
                    x = leaf1(leaf3(leaf6(x)));
                }
            }
            case "line" -> {
                for (int i = 0; i < 20_000_000; i++) {
                    x = lines(x);
                }
            }
            default -> {
                for (int i = 0; i < 30_000; i++) {
                    x = perform(x, 20);
                }
            }
        }
        sink = x;
    }
}
