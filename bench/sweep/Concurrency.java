import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.stream.*;

public class Concurrency {
    static volatile long spins;
    static long work;

    public static long shortParks() {
        for (int i = 0; i < 4000; i++) LockSupport.parkNanos(100_000);
        return 4000;
    }

    public static long sleepsAmidWork() throws InterruptedException {
        for (int i = 0; i < Runtime.getRuntime().availableProcessors(); i++) {
            Sweep.startDaemon(() -> {
                while (true) spins++;
            });
        }
        for (int i = 0; i < 500; i++) Thread.sleep(1);
        return 500;
    }

    public static long turnsAtABusyLock() throws InterruptedException {
        Object lock = new Object();
        Sweep.startDaemon(() -> {
            while (true) {
                synchronized (lock) {
                    for (int i = 0; i < 2000; i++) work = work * 31 + i;
                }
            }
        });
        long turns = 0;
        for (; turns < 300; Thread.sleep(1)) {
            synchronized (lock) {
                turns++;
            }
        }
        return turns;
    }

    private static void inThreads(int count, Runnable task) throws InterruptedException {
        List<Thread> threads = Stream.generate(() -> new Thread(task)).limit(count).toList();
        threads.forEach(Thread::start);
        for (Thread thread : threads) thread.join();
    }

    public static long contendedLocks() throws InterruptedException {
        Lock lock = new ReentrantLock();
        Map<Integer, Integer> counts = Collections.synchronizedMap(new HashMap<>());
        inThreads(4, () -> {
            for (int i = 0; i < 1_500_000; i++) {
                counts.merge(i & 63, 1, Integer::sum);
                lock.lock();
                try {
                    work++;
                } finally {
                    lock.unlock();
                }
            }
        });
        return work + counts.get(7);
    }

    public static long concurrentMap() throws InterruptedException {
        var counts = new ConcurrentHashMap<Integer, LongAdder>();
        inThreads(4, () -> {
            for (int i = 0; i < 8_000_000; i++) counts.computeIfAbsent(i * 31 & 8191, key -> new LongAdder()).increment();
        });
        return counts.values().stream().mapToLong(LongAdder::sum).sum();
    }

    public static long blockingQueue() throws InterruptedException {
        var queue = new ArrayBlockingQueue<Integer>(128);
        Sweep.startDaemon(() -> {
            try {
                for (int i = 0; i < 1_500_000; i++) queue.put(i);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        });
        long sum = 0;
        for (int i = 0; i < 1_500_000; i++) sum += queue.take();
        return sum;
    }

    public static long futures() {
        ExecutorService pool = Executors.newFixedThreadPool(4);
        long sum = 0;
        for (int round = 0; round < 1000; round++) {
            var answers = IntStream.range(0, 500).mapToObj(i -> CompletableFuture.supplyAsync(() -> i, pool).thenApply(x -> x * x));
            for (var answer : answers.toList()) sum += answer.join();
        }
        pool.shutdown();
        return sum;
    }

    public static long platformThreads() throws InterruptedException {
        var finished = new AtomicLong();
        for (int i = 0; i < 800; i++) inThreads(8, finished::incrementAndGet);
        return finished.get();
    }
}
