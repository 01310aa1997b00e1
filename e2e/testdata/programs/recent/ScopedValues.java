// releases: 21+
// preview: 21
public class ScopedValues {
    static final ScopedValue<Integer> DEPTH = ScopedValue.newInstance();
    static final ScopedValue<String> NAME = ScopedValue.newInstance();
    static int wrong, overflows;

    static void descend(int depth) {
        try {
            ScopedValue.where(DEPTH, depth + 1).run(() -> descend(depth + 1));
        } catch (StackOverflowError e) {
            if (overflows++ < 20) throw e; // the innermost frames have no room to look
        }
        if (DEPTH.get() != depth || NAME.get() != "outer") wrong++;
    }

    static void overflow() { overflow(); }

    static long sum;

    public static void main(String[] args) throws Exception {
        System.out.println(NAME.isBound() + " " + NAME.orElse("none"));
        ScopedValue.where(NAME, "outer").where(DEPTH, 0).run(() -> {
            try {
                ScopedValue.where(NAME, "inner").run(() -> { throw new IllegalStateException(NAME.get() + DEPTH.get()); });
            } catch (IllegalStateException e) {
                System.out.println(e.getMessage() + " " + NAME.get());
            }
            for (int i = 0; i < 6000; i++) {
                boolean overflows = i % 2000 == 1999;
                ScopedValue.where(DEPTH, i).run(() -> {
                    try {
                        if (overflows) overflow();
                    } catch (StackOverflowError e) {
                        System.gc();
                    }
                    sum += DEPTH.get() + NAME.get().length();
                });
                sum += DEPTH.get();
            }
            System.out.println(sum);
            descend(0);
            System.out.println("wrong after overflow: " + wrong + ", " + DEPTH.get());
        });
        System.out.println(NAME.isBound() + " " + DEPTH.isBound());
        Thread unbound = Thread.ofVirtual().unstarted(() -> {
            try {
                overflow();
            } catch (StackOverflowError e) {
                System.out.println("in another thread: " + NAME.isBound());
            }
        });
        ScopedValue.where(NAME, "not inherited").run(unbound::start);
        unbound.join();
    }
}
