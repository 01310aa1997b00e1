import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.*;

/** Each public method is a case of Java's memory model. */
class Ordering {
    static class Pair {
        final Object first;
        final int second;
        Object later;

        Pair(Object first, int second) {
            this.first = first;
            this.second = second;
        }
    }

    /** Its initialiser calls lateStatic, which so finds it not yet initialised. */
    static class Late {
        static int count;
        static {
            for (int i = 0; i < 2000; i++) lateStatic();
            if (count > 0) throw new IllegalStateException();
        }
    }

    static Object shared;
    int plain;
    Object plainObject;
    volatile int flag;
    volatile byte small;
    volatile double wide;
    volatile Object object;

    public int plainAccesses(Ordering other) {
        other.plain = 1;
        return plain;
    }

    public double volatileLoads() { return flag + small + wide + (object == null ? 0 : 1); }

    public void volatileStores(Object value, double number) {
        flag = 1;
        small = 2;
        wide = number;
        object = value;
    }

    /** The load may not pass the store, as in Dekker's algorithm. */
    public int volatileStoreThenLoad(Ordering other) {
        flag = 1;
        return other.flag;
    }

    /** Only the store that publishes the object is a release, and so comes after its header and its final fields. */
    public static void publishFinalFields(Object first) { shared = new Pair(first, 2); }

    public static void publishInArray(Object[] array, Object first) { array[0] = new Pair(first, 2); }

    /** Once it is shared, a new object needs no card marked, but a store into it may publish another. */
    public static void storeIntoSharedNewObject(Object value) {
        Pair pair = new Pair(null, 2);
        shared = pair;
        pair.later = value;
    }

    public void storeNull() { plainObject = null; }

    /** The card comes after the store, with no barrier: the marker learns of cards only in a pause. */
    public void markCard(Object value) { plainObject = value; }

    public synchronized void lockAndUnlock() { plain++; }

    public static boolean compareAndSet(AtomicInteger number) { return number.compareAndSet(0, 1); }

    public static long getAndAdd(AtomicLong number) { return number.getAndAdd(1); }

    public static int getAndSet(AtomicInteger number) { return number.getAndSet(1); }

    public static int releaseAndAcquire(AtomicInteger number) {
        number.setRelease(1);
        return number.getAcquire();
    }

    public static void acquireFence() { VarHandle.acquireFence(); }

    public static void releaseFence() { VarHandle.releaseFence(); }

    public static void storeStoreFence() { VarHandle.storeStoreFence(); }

    public static void fullFence() { VarHandle.fullFence(); }

    public static int lateStatic() { return Late.count++; }

    static void warm() {
        Ordering o = new Ordering();
        AtomicInteger number = new AtomicInteger();
        try {
            lateStatic();
        } catch (ExceptionInInitializerError expected) {
            // the class stays uninitialised
        }
        for (int i = 0; i < 2000; i++) {
            o.plainAccesses(o);
            o.volatileStores(o, i);
            o.volatileLoads();
            o.volatileStoreThenLoad(o);
            publishFinalFields(o);
            publishInArray(new Object[1], o);
            storeIntoSharedNewObject(o);
            o.storeNull();
            o.markCard(o);
            o.lockAndUnlock();
            compareAndSet(number);
            getAndAdd(new AtomicLong());
            getAndSet(number);
            releaseAndAcquire(number);
            acquireFence();
            releaseFence();
            storeStoreFence();
            fullFence();
        }
    }
}
