// jdk: 25
import java.util.concurrent.*;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

public class VirtualThreads {
    public static long virtualTasks() {
        var sum = new LongAdder();
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < 400_000; i++) {
                int number = i;
                executor.execute(() -> sum.add(number));
            }
        }
        return sum.sum();
    }

    public static long virtualSleepers() throws InterruptedException {
        var sum = new LongAdder();
        var places = new Semaphore(10_000);
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < 200_000; i++) {
                int number = i;
                places.acquire();
                executor.submit(() -> {
                    Thread.sleep(10);
                    sum.add(number);
                    places.release();
                    return null;
                });
            }
        }
        return sum.sum();
    }

    private static long leaves(int depth) throws Exception {
        if (depth == 0) return 1;
        var branches = Stream.generate(() -> new FutureTask<>(() -> leaves(depth - 1))).limit(8).toList();
        branches.forEach(Thread::startVirtualThread);
        long sum = 0;
        for (var branch : branches) sum += branch.get();
        return sum;
    }

    public static long virtualTree() throws Exception {
        return leaves(6);
    }

    public static long virtualHandoffs() throws Exception {
        var queue = new SynchronousQueue<Integer>();
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            executor.submit(() -> {
                for (int i = 0; i < 500_000; i++) queue.put(i);
                return null;
            });
            return executor.submit(() -> {
                long sum = 0;
                for (int i = 0; i < 500_000; i++) sum += queue.take();
                return sum;
            }).get();
        }
    }
}
