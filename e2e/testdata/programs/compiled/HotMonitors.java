// flags: -Xbatch
import java.util.ArrayList;
import java.util.List;

/** Compiled code enters, re-enters and releases inflated monitors, and wakes the threads that sleep on them. */
public class HotMonitors {
    static final int THREADS = 4, TURNS = 20_000;
    static final Object[] LOCKS = {new Object(), new Object()};
    static final int[] COUNTS = new int[LOCKS.length];

    static void count(Object lock, Object sameLock, int which, boolean dawdles) {
        synchronized (lock) {
            int seen = COUNTS[which];
            synchronized (sameLock) {
                if (dawdles) Thread.yield();
            }
            if (!Thread.holdsLock(lock)) throw new AssertionError("an inner exit has released the monitor");
            COUNTS[which] = seen + 1;
        }
        if (Thread.holdsLock(lock)) throw new AssertionError("the monitor is still held");
    }

    static void work() {
        for (int i = 0; i < TURNS; i++) count(LOCKS[i & 1], LOCKS[i & 1], i & 1, i % 1001 == 0);
    }

    public static void main(String[] args) throws InterruptedException {
        for (Object lock : LOCKS) lock.hashCode(); // a lock with a hash needs a monitor
        work();
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < THREADS; i++) threads.add(new Thread(HotMonitors::work));
        threads.forEach(Thread::start);
        for (Thread thread : threads) thread.join();
        System.out.println(COUNTS[0] + " " + COUNTS[1]);
    }
}
