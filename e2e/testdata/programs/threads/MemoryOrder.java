import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.SwitchPoint;
import java.lang.invoke.VarHandle;
import java.lang.invoke.VolatileCallSite;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.StampedLock;

/** A hot loop sees another thread's write in every ordered access mode, and no atomic update is lost. */
public class MemoryOrder {
    static final VarHandle PLAIN, BYTES = MethodHandles.arrayElementVarHandle(byte[].class),
        SHORTS = MethodHandles.arrayElementVarHandle(short[].class), DOUBLES = MethodHandles.arrayElementVarHandle(double[].class),
        VIEW = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    static {
        try {
            PLAIN = MethodHandles.lookup().findVarHandle(MemoryOrder.class, "plain", int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }
    static final MethodHandle YES = MethodHandles.constant(boolean.class, true), NO = MethodHandles.constant(boolean.class, false);
    static final MutableCallSite MUTABLE = new MutableCallSite(NO);
    static final VolatileCallSite VOLATILE = new VolatileCallSite(NO);
    static final SwitchPoint POINT = new SwitchPoint();
    static final MethodHandle BY_MUTABLE = MUTABLE.dynamicInvoker(), BY_VOLATILE = VOLATILE.dynamicInvoker(), BY_POINT = POINT.guardWithTest(NO, YES);
    static final MemoryOrder shared = new MemoryOrder();
    static volatile boolean flag;
    static volatile int x, y;
    static int rounds;

    int plain;
    volatile Object reference;
    volatile long wide;

    interface Body { void run() throws Throwable; }

    static Thread start(Body body) {
        Thread thread = new Thread(() -> {
            try {
                body.run();
            } catch (Throwable e) {
                e.printStackTrace(System.out);
            }
        });
        thread.start();
        return thread;
    }

    static void sees(String name, Body loop, Body write) throws Throwable {
        rounds = shared.plain = 0;
        Thread reader = start(loop);
        while (rounds < 30_000) Thread.sleep(1);
        write.run();
        reader.join();
        System.out.println(name);
    }

    static void visibility() throws Throwable {
        sees("static", () -> { while (!flag) rounds++; }, () -> flag = true);
        sees("reference", () -> { while (shared.reference == null) rounds++; }, () -> shared.reference = "");
        sees("long", () -> { while (shared.wide == 0) rounds++; }, () -> shared.wide = 1L << 40);
        sees("opaque", () -> { while ((int) PLAIN.getOpaque(shared) == 0) rounds++; }, () -> PLAIN.setOpaque(shared, 1));
        sees("acquire", () -> { while ((int) PLAIN.getAcquire(shared) == 0) rounds++; }, () -> PLAIN.setRelease(shared, 1));
        sees("fence", () -> { for (; shared.plain == 0; rounds++) VarHandle.acquireFence(); }, () -> PLAIN.setVolatile(shared, 1));
        sees("monitor", () -> { for (;; rounds++) synchronized (shared) { if (shared.plain != 0) break; } },
            () -> { synchronized (shared) { shared.plain = 1; } });
        AtomicBoolean atomic = new AtomicBoolean();
        sees("atomic", () -> { while (!atomic.get()) rounds++; }, () -> atomic.lazySet(true));
        sees("mutable site", () -> { while (!(boolean) BY_MUTABLE.invokeExact()) rounds++; },
            () -> { MUTABLE.setTarget(YES); MutableCallSite.syncAll(new MutableCallSite[] {MUTABLE}); });
        sees("volatile site", () -> { while (!(boolean) BY_VOLATILE.invokeExact()) rounds++; }, () -> VOLATILE.setTarget(YES));
        sees("switch point", () -> { while (!(boolean) BY_POINT.invokeExact()) rounds++; }, () -> SwitchPoint.invalidateAll(new SwitchPoint[] {POINT}));
    }

    static void atomicity() throws Throwable {
        byte[] bytes = new byte[4];
        ByteBuffer view = ByteBuffer.allocateDirect(16);
        short[] shorts = new short[2];
        double[] doubles = new double[1];
        int[] guarded = new int[3];
        LongAdder adder = new LongAdder();
        ReentrantLock lock = new ReentrantLock();
        StampedLock stamped = new StampedLock();
        Thread[] threads = new Thread[4];
        for (int t = 0; t < threads.length; t++) {
            int id = t;
            threads[t] = start(() -> {
                for (int i = 0; i < 3000; i++) {
                    byte b = (byte) BYTES.getAndAdd(bytes, id, (byte) 1);
                    short s = (short) SHORTS.getAndAdd(shorts, id % 2, (short) 1);
                    double d = (double) DOUBLES.getAndAdd(doubles, 0, 0.5);
                    long l = (long) VIEW.getAndAdd(view, 8, 3L);
                    adder.increment();
                    synchronized (guarded) { guarded[0]++; }
                    lock.lock();
                    guarded[1]++;
                    lock.unlock();
                    long stamp = stamped.writeLock();
                    guarded[2]++;
                    stamped.unlock(stamp);
                }
            });
        }
        for (Thread thread : threads) thread.join();
        System.out.println(java.util.Arrays.deepToString(new Object[] {bytes, shorts, doubles, VIEW.get(view, 8), adder, guarded}));
    }

    /** Of two threads that each write one variable and then read the other, at least one sees a write. */
    static void storeThenLoad() throws Throwable {
        int[] seenX = new int[200_000], seenY = new int[seenX.length];
        Thread first = start(() -> { for (int i = 1; i < seenY.length; i++) { x = i; seenY[i] = y; } });
        for (int i = 1; i < seenX.length; i++) { y = i; seenX[i] = x; }
        first.join();
        int reordered = 0;
        for (int i = 1; i < seenY.length; i++) {
            int missed = seenY[i] + 1;
            if (missed < seenX.length && seenX[missed] < i) reordered++;
        }
        System.out.println("reordered " + reordered);
    }

    public static void main(String[] args) throws Throwable {
        visibility();
        atomicity();
        storeThenLoad();
    }
}
