// jdk: 25
import java.util.concurrent.*;
import java.util.concurrent.atomic.LongAdder;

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
