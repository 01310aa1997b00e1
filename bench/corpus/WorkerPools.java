import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Work passed through queues, an executor and a concurrent map. */
public class WorkerPools {
    static long handOver(int count) throws InterruptedException {
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(2048);
        Thread producer = new Thread(() -> {
            try {
                for (int i = 0; i < count; i++) {
                    queue.put(i);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        producer.start();
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += queue.take();
        }
        producer.join();
        return sum;
    }

    static long futures(int count) {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        try {
            List<CompletableFuture<Long>> results = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                long id = i;
                results.add(CompletableFuture.supplyAsync(() -> id * id, pool).thenApply(square -> square % 97));
            }
            return results.stream().mapToLong(CompletableFuture::join).sum();
        } finally {
            pool.shutdown();
        }
    }

    static long sharedMap(int count) {
        Map<Integer, AtomicInteger> visits = new ConcurrentHashMap<>();
        Queue<Integer> recent = new ConcurrentLinkedQueue<>();
        for (int i = 0; i < count; i++) {
            int page = i * 13 % 1500;
            visits.computeIfAbsent(page, key -> new AtomicInteger()).getAndIncrement();
            recent.offer(page);
            if (i >= 100 && visits.get(recent.poll()).get() > 5) {
                visits.put(page, new AtomicInteger());
            }
        }
        return visits.values().stream().mapToInt(AtomicInteger::get).sum();
    }

    public static void main(String[] args) throws InterruptedException {
        System.out.println(handOver(50_000));
        System.out.println(futures(19_000));
        System.out.println(sharedMap(22_000));
    }
}
