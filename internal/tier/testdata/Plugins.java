import java.util.function.IntUnaryOperator;

/** Defines classes, and runs each until it is hot. */
class Plugins {
    public static class Plugin implements IntUnaryOperator {
        int[] scratch;

        /** The lock and the array make its code some hundreds of bytes long. */
        public synchronized int applyAsInt(int x) {
            scratch = new int[x % 4];
            int sum = 0;
            for (int i = 0; i < 4; i++) sum += x * i;
            return sum;
        }
    }

    static class Isolated extends ClassLoader {
        Class<?> define(byte[] data) { return defineClass(null, data, 0, data.length); }
    }

    static final IntUnaryOperator[] PLUGINS = new IntUnaryOperator[300];

    static void warm() throws Exception {
        byte[] data = Plugins.class.getResourceAsStream("Plugins$Plugin.class").readAllBytes();
        for (int n = 0; n < PLUGINS.length; n++) {
            IntUnaryOperator plugin = PLUGINS[n] = (IntUnaryOperator) new Isolated().define(data).getConstructor().newInstance();
            for (int i = 0; i < 1500; i++) {
                if (plugin.applyAsInt(i) != 6 * i) throw new AssertionError(i);
            }
        }
    }

    static void drop() {
        java.util.Arrays.fill(PLUGINS, null);
        System.gc();
    }
}
