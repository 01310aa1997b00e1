import java.lang.ref.SoftReference;

public class Counted {
    static class Kept { long a, b; }
    static class Dropped { }
    static class Finalized { protected void finalize() { kept = null; } }

    static Kept[] kept = new Kept[300];
    static Object soft = new SoftReference<>(new int[10][10]), finalized = new Finalized();
    static volatile Object dropped;

    static void warm() throws Exception {
        System.gc();
        for (int i = 0; i < kept.length; i++) {
            kept[i] = new Kept();
        }
        // Each thread leaves an allocation buffer behind, of which it has zeroed only the start.
        for (int count : new int[] {27_000, 30_000, 33_000, 36_000}) {
            Thread thread = new Thread(() -> litter(count));
            thread.start();
            thread.join();
        }
    }

    static void litter(int count) {
        for (int i = 0; i < count; i++) {
            dropped = new Dropped();
        }
        dropped = null;
    }

    static {
        for (int i = 0; i < 20_000; i++) { // so that eden is full of stale bytes
            byte[] stale = new byte[1000];
            java.util.Arrays.fill(stale, (byte) -1);
            dropped = stale;
        }
    }
}
