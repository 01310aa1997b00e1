// flags: -Xbatch
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.util.*;

/** Method handles that hot code does not know, and call sites whose targets change under it. */
public class HotHandles {
    interface Named { default String name() { return "default"; } }
    static class Base implements Named {
        int size(int x) { return x; }
        private int secret() { return 7; }
    }
    static class Derived extends Base {
        @Override int size(int x) { return 2 * x; }
        @Override public String name() { return "derived"; }
    }

    static int one() { return 1; }
    static int two() { return 2; }
    static long many(int a, long b, double c, int d, int e, int f, int g, int h) { return a + b + (long) c + d + e + f + g * h; }

    static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    static final MethodHandle ONE = find("one"), TWO = find("two");
    static final MutableCallSite MUTABLE = new MutableCallSite(ONE);
    static final VolatileCallSite VOLATILE = new VolatileCallSite(ONE);
    static final SwitchPoint SWITCH = new SwitchPoint();
    static final MethodHandle BY_MUTABLE = MUTABLE.dynamicInvoker(), BY_VOLATILE = VOLATILE.dynamicInvoker();
    static final MethodHandle GUARDED = SWITCH.guardWithTest(ONE, TWO);

    static MethodHandle find(String name) {
        try {
            return LOOKUP.findStatic(HotHandles.class, name, methodType(int.class));
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static long unknownHandles() throws Throwable {
        MethodType wide = methodType(long.class, int.class, long.class, double.class, int.class, int.class, int.class, int.class, int.class);
        List<MethodHandle> handles = new ArrayList<>(List.of(
            MethodHandles.insertArguments(LOOKUP.findVirtual(Base.class, "size", methodType(int.class, int.class)), 1, 21),
            LOOKUP.findVirtual(Named.class, "name", methodType(String.class)),
            LOOKUP.findVirtual(Base.class, "name", methodType(String.class)),
            MethodHandles.privateLookupIn(Base.class, LOOKUP).findSpecial(Base.class, "secret", methodType(int.class), Base.class),
            MethodHandles.dropArguments(TWO, 0, Base.class),
            MethodHandles.dropArguments(
                MethodHandles.insertArguments(LOOKUP.findStatic(HotHandles.class, "many", wide), 0, 1, 2L, 3.5, 4, 5, 6, 7, 8), 0, Base.class)));
        handles.replaceAll(h -> h.asType(methodType(Object.class, Base.class)));
        Base[] receivers = {new Base(), new Derived(), new Base(), new Derived(), null};
        long sum = 0;
        for (int i = 0; i < 30_000; i++) {
            try {
                sum = sum * 31 + ((Object) handles.get(i % 6).invokeExact(receivers[i % 5])).hashCode();
            } catch (NullPointerException e) {
                sum++;
            }
        }
        return sum;
    }

    static class Asker {
        static Class<?> whoAmI() { return MethodHandles.lookup().lookupClass(); }
    }

    static long counter;
    static final VarHandle COUNTER;

    static {
        try {
            COUNTER = LOOKUP.findStaticVarHandle(HotHandles.class, "counter", long.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    /** Drops the results of a variable handle, and asks for callers that have been inlined. */
    static long callersAndDroppedResults() {
        for (int i = 0; i < 20_000; i++) {
            COUNTER.getAndAdd((long) Asker.whoAmI().getName().length());
            COUNTER.compareAndSet(counter - (i & 1), counter + 1);
            if (MethodHandles.lookup().lookupClass() != HotHandles.class) return -1;
        }
        return counter;
    }

    static int all() throws Throwable {
        return 100 * (int) BY_MUTABLE.invokeExact() + 10 * (int) BY_VOLATILE.invokeExact() + (int) GUARDED.invokeExact();
    }

    static void changeAt(int i) {
        if (i % 1500 == 0) MUTABLE.setTarget(MUTABLE.getTarget() == ONE ? TWO : ONE);
        if (i == 20_001) VOLATILE.setTarget(TWO);
        if (i == 30_002) SwitchPoint.invalidateAll(new SwitchPoint[] {SWITCH});
    }

    public static void main(String[] args) throws Throwable {
        System.out.println(unknownHandles());
        System.out.println(callersAndDroppedResults());
        long sum = 0;
        for (int i = 1; i < 60_000; i++) {
            sum = sum * 31 + all();
            changeAt(i);
            sum = sum * 31 + all();
        }
        System.out.println(sum);
        Thread changer = new Thread(() -> {
            try {
                Thread.sleep(50);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            VOLATILE.setTarget(ONE);
        });
        changer.start();
        while ((int) BY_VOLATILE.invokeExact() == 2) Thread.onSpinWait();
        System.out.println("the loop has seen the new target");
    }
}
