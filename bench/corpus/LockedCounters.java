import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Counters guarded by monitors, locks and atomic variables. */
public class LockedCounters {
    static class Counter {
        private long value;

        synchronized void add(int amount) {
            value += amount;
        }

        synchronized long get() {
            return value;
        }
    }

    static long monitors(int count) throws InterruptedException {
        Counter counter = new Counter();
        Runnable work = () -> {
            for (int i = 0; i < count; i++) {
                synchronized (counter) {
                    counter.add(counter.get() % 2 == 0 ? 1 : 3);
                }
            }
        };
        Thread other = new Thread(work);
        other.start();
        other.join();
        work.run();
        return counter.get();
    }

    static long locks(int count) {
        Lock plain = new ReentrantLock();
        ReadWriteLock shared = new ReentrantReadWriteLock();
        long sum = 0;
        for (int i = 0; i < count; i++) {
            Lock lock = i % 2 == 0 ? plain : i % 5 == 0 ? shared.writeLock() : shared.readLock();
            lock.lock();
            try {
                sum += i;
            } finally {
                lock.unlock();
            }
        }
        return sum;
    }

    static long atomics(int count) {
        AtomicInteger tickets = new AtomicInteger();
        AtomicLong highest = new AtomicLong();
        LongAdder total = new LongAdder();
        ThreadLocal<Integer> step = ThreadLocal.withInitial(() -> 7);
        for (int i = 0; i < count; i++) {
            long value = tickets.incrementAndGet() * step.get() % 1001;
            highest.accumulateAndGet(value, Math::max);
            total.add(value);
        }
        return total.sum() + highest.get();
    }

    public static void main(String[] args) throws InterruptedException {
        System.out.println(monitors(550_000));
        System.out.println(locks(150_000));
        System.out.println(atomics(78_000));
    }
}
