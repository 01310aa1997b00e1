import java.util.concurrent.*;

public class Crowd {
    /** Leaves virtual threads that have ended, that wait with and without a carrier, and that have yet to run. */
    public static void leave() throws Exception {
        var executor = (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        var arrived = new CountDownLatch(300);
        Callable<Void> sleeper = () -> {
            arrived.countDown();
            Thread.sleep(1_000_000);
            return null;
        };
        for (int i = 0; i < 300; i++) executor.submit(sleeper);
        arrived.await();
        executor.submit(() -> {}).get();
        for (int i = 0; i < 300; i++) executor.submit(sleeper);
    }
}
