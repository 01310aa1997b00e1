import java.util.function.LongSupplier;

/** Loops whose steady loads and checks are done once, in the cases where that could show. */
public class CoreLoopInvariants {
    static class Box {
        int[] data = {1, 2, 3, 4, 5, 6, 7, 8};
        int scale = 3;
    }

    static class Wide {
        long filler = -1;
    }

    static boolean stop;
    static int limit = 1;

    static long lastRow(int[][] rows, int row, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += row > 0 ? rows[row - 1][i % 4] : i;
        }
        return sum;
    }

    static long divided(int[] done, int by) {
        long sum = 0;
        for (int i = 0; i < 40; i++) {
            done[0]++;
            sum += 1000 / by + i;
        }
        return sum;
    }

    static long narrowed(Object either, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += either instanceof Box box ? box.data[i % 8] : new int[i % 5].length;
        }
        return sum;
    }

    static long aliased(Box read, Box written, int[][] rows, Object[] same) {
        long sum = 0;
        for (int i = 0; i < 40; i++) {
            sum += read.scale + rows[0][0];
            written.scale = i;
            same[0] = new int[] {i};
        }
        return sum;
    }

    static void replace(Box box, int value) {
        try {
            box.data = new int[] {value};
        } finally {
            box.scale++;
        }
    }

    static long changedByCall(Box box) {
        long sum = 0;
        for (int i = 0; i < 200; i++) {
            if (i % 64 == 63) {
                replace(box, i);
            }
            sum += box.data[0] * box.scale;
        }
        return sum;
    }

    static void report(String name, LongSupplier work) {
        try {
            System.out.println(name + ": " + work.getAsLong());
        } catch (RuntimeException e) {
            System.out.println(name + ": " + e.getClass().getSimpleName() + " at line " + e.getStackTrace()[0].getLineNumber());
        }
    }

    public static void main(String[] args) throws InterruptedException {
        int[][] rows = {{1, 2, 3, 4}, null};
        long sum = 0;
        for (int round = 0; round < 1500; round++) {
            Box box = new Box();
            int[][] own = {{7}};
            sum += lastRow(rows, round % 2, 30) + divided(new int[1], 7) + narrowed(round % 2 == 0 ? box : new Wide(), 30);
            sum += aliased(box, box, own, own) + changedByCall(box);
        }
        System.out.println(sum);
        report("no rounds", () -> lastRow(null, 1, 0));
        report("row unused", () -> lastRow(null, 0, 30));
        report("null row", () -> lastRow(rows, 2, 30));
        report("missing row", () -> lastRow(rows, 9, 30));
        int[] done = new int[1];
        report("by zero", () -> divided(done, 0));
        System.out.println("rounds begun: " + done[0]);

        // Nothing orders these reads, but an interpreter has always let such programs end.
        Thread onFlag = new Thread(() -> {
            for (long i = 0; !stop && i >= 0; i++) { }
        });
        Thread onNumber = new Thread(() -> {
            while (limit > 0) { }
        });
        onFlag.start();
        onNumber.start();
        Thread.sleep(20);
        stop = true;
        limit = 0;
        onFlag.join();
        onNumber.join();
        System.out.println("both ended");
    }
}
