import java.io.PrintStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;

/** Hot loops over fields that change with no store in any bytecode. Another thread makes the change once a loop is optimized. */
public class ChangedByTheVM {
    static final long HOT = 30_000, PATIENCE = 3_000_000_000L;

    static volatile boolean changed;
    static volatile Object strong = new Object();
    static final long[] progress = new long[1];

    static final class Holder {
        final int value;

        Holder(int value) { this.value = value; }
    }

    interface Change { void make() throws Exception; }

    static void onceHot(Change change) {
        changed = false;
        progress[0] = 0;
        Thread thread = new Thread(() -> {
            try {
                while (progress[0] < HOT) Thread.sleep(1);
                change.make();
                changed = true;
            } catch (Exception e) {
                throw new AssertionError(e);
            }
        });
        thread.start();
    }

    static boolean seesCleared(WeakReference<Object> weak) {
        long n = 0;
        while (n < PATIENCE && weak.get() != null) progress[0] = n++;
        return n < PATIENCE;
    }

    static boolean seesTarget(MutableCallSite site, MethodHandle old) {
        for (long n = 0; n < PATIENCE; progress[0] = n++) {
            boolean announced = changed, seen = site.getTarget() != old;
            if (announced) return seen;
        }
        return false;
    }

    static boolean seesStream(PrintStream old) {
        for (long n = 0; n < PATIENCE; progress[0] = n++) {
            boolean announced = changed, seen = System.err != old;
            if (announced) return seen;
        }
        return false;
    }

    static boolean seesReflectedFinal(Holder holder) {
        for (long n = 0; n < PATIENCE; progress[0] = n++) {
            boolean announced = changed, seen = holder.value != 1;
            if (announced) return seen;
        }
        return false;
    }

    public static void main(String[] args) throws Exception {
        WeakReference<Object> weak = new WeakReference<>(strong);
        onceHot(() -> {
            strong = null;
            while (!weak.refersTo(null)) System.gc();
        });
        System.out.println("a cleared referent: " + seesCleared(weak));
        while (!changed) Thread.sleep(1);

        MethodHandle first = MethodHandles.constant(int.class, 1), second = MethodHandles.constant(int.class, 2);
        MutableCallSite site = new MutableCallSite(first);
        onceHot(() -> site.setTarget(second));
        System.out.println("a call site's target: " + seesTarget(site, first));

        PrintStream err = System.err;
        onceHot(() -> System.setErr(new PrintStream(err)));
        System.out.println("System.err: " + seesStream(err));

        Holder holder = new Holder(1);
        Field value = Holder.class.getDeclaredField("value");
        value.setAccessible(true);
        onceHot(() -> value.setInt(holder, 2));
        System.out.println("a final field, by reflection: " + seesReflectedFinal(holder));
    }
}
