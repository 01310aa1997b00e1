// flags: -Xmx24m
import java.lang.ref.*;
import java.util.concurrent.CountDownLatch;

/** References keep their objects across collections, and no longer than they should. */
public class JniReferences {
    static void say(String line) { System.out.println(line); }
    static void show(String label, Object value) { say(label + ": " + value); }

    static native void kinds(Object argument);
    static native long keep(Object object, boolean isWeak);
    static native Object fetch(long reference);
    static native void drop(long reference, boolean isWeak);
    static native int churn(int rounds, int size);
    static native Object nest(int depth);
    static native void fillSlowly(int[] array);

    static Object nestInJava(int depth) {
        if (depth == 0) System.gc();
        return depth == 0 ? "bottom" : nest(depth - 1);
    }

    static final CountDownLatch finalizing = new CountDownLatch(1);
    static Object revived;
    static class Reviving {
        protected void finalize() { revived = this; finalizing.countDown(); }
    }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("JniReferences");
        kinds("argument");
        long[] globals = new long[1000];
        for (int i = 0; i < globals.length; i++) globals[i] = keep("kept " + i, false);
        long weak = keep(fetch(globals[999]), true);
        System.gc();
        show("global", fetch(globals[0]));
        show("weak", fetch(weak));
        for (long global : globals) drop(global, false);
        System.gc();
        show("weak, alone", fetch(weak));
        drop(weak, true);

        weak = keep(new Reviving(), true);
        System.gc();
        finalizing.await();
        show("a weak reference outlasts finalization", fetch(weak) == revived);

        show("churned", churn(600, 100_000));
        show("nested", nest(5));

        int[] array = new int[1000];
        Thread filler = new Thread(() -> fillSlowly(array));
        filler.start();
        while (filler.isAlive()) { System.gc(); filler.join(5); }
        show("critical", java.util.Arrays.stream(array).sum());
    }
}
