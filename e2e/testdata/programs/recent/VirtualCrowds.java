// releases: 21+
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.LockSupport;

/** Amid a crowd, a virtual thread that waits gives up its stack. Nothing of that may show. */
public class VirtualCrowds {
    static class Step {
        int size() { return 1; }
    }

    static class LongStep extends Step {
        int size() { return 1000; }
    }

    static volatile Step step = new Step();

    interface Wait { void run() throws Exception; }

    /** Each frame has values of every kind that must outlast the wait at the top. */
    static long descend(int depth, Wait wait) throws Exception {
        int[] cell = {depth};
        double half = depth / 2.0;
        long below = 0;
        if (depth == 0) wait.run();
        else below = descend(depth - 1, wait);
        return below * 3 + cell[0] + (long) (half * 2) + step.size();
    }

    static <T> FutureTask<T> start(Thread.State until, Callable<T> body, List<Thread> threads) {
        var task = new FutureTask<>(body);
        Thread thread = Thread.startVirtualThread(task);
        while (thread.getState() != until) Thread.yield();
        threads.add(thread);
        return task;
    }

    static void framesSurvive() throws Exception {
        for (int i = 0; i < 400; i++) descend(10, () -> {});
        var gate = new CountDownLatch(1);
        List<Thread> threads = new ArrayList<>();
        List<Future<Long>> results = new ArrayList<>();
        for (int depth : new int[] {0, 1, 7, 40, 900}) {
            results.add(start(Thread.State.WAITING, () -> descend(depth, gate::await), threads));
        }
        System.gc();
        step = new LongStep();
        for (Thread thread : threads) {
            System.out.print(Arrays.stream(thread.getStackTrace()).filter(e -> e.getMethodName().equals("descend")).count() + " ");
        }
        gate.countDown();
        for (var result : results) System.out.print(result.get() + " ");
        System.out.println();
    }

    static void interrupted(Thread.State state, Wait wait) throws Exception {
        List<Thread> threads = new ArrayList<>();
        var result = start(state, () -> {
            try {
                return descend(3, wait) + " " + Thread.interrupted();
            } catch (InterruptedException e) {
                return "caught " + Thread.interrupted();
            }
        }, threads);
        threads.getFirst().interrupt();
        System.out.println(state + " " + result.get());
    }

    static void timeoutsPass() throws Exception {
        Object lock = new Object();
        Wait[] waits = {
            () -> Thread.sleep(5),
            () -> { synchronized (lock) { lock.wait(5); } },
            () -> new Semaphore(0).tryAcquire(5, TimeUnit.MILLISECONDS)};
        for (Wait wait : waits) {
            Thread.startVirtualThread(() -> {
                try {
                    long start = System.nanoTime();
                    descend(2, wait);
                    System.out.println("not early: " + (System.nanoTime() - start >= 5_000_000) + " " + Thread.currentThread().getState());
                } catch (Exception e) {
                    throw new AssertionError(e);
                }
            }).join();
        }
    }

    static int turn;

    /** No wake-up is lost, and a monitor comes back as often as it was entered. */
    static void takeTurns() throws Exception {
        Object lock = new Object();
        var queue = new SynchronousQueue<Integer>();
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            List<Future<Integer>> sums = new ArrayList<>();
            for (int side : new int[] {0, 1}) {
                sums.add(executor.submit(() -> {
                    int sum = 0;
                    for (int i = 0; i < 500; i++) {
                        synchronized (lock) {
                            synchronized (lock) {
                                while (turn % 2 != side) lock.wait();
                            }
                            turn++;
                            lock.notify();
                        }
                        if (side == 0) queue.put(i);
                        else sum += queue.take();
                    }
                    return sum;
                }));
            }
            System.out.println(sums.get(0).get() + " " + sums.get(1).get() + " " + turn);
        }
    }

    static class Slow {
        static final boolean READY = nap();

        static boolean nap() {
            LockSupport.parkNanos(1_000_000);
            return true;
        }
    }

    public static void main(String[] args) throws Exception {
        var end = new CountDownLatch(1);
        List<Thread> crowd = new ArrayList<>();
        for (int i = 0; i < 150; i++) start(Thread.State.WAITING, () -> descend(0, end::await), crowd);
        framesSurvive();
        Object lock = new Object();
        interrupted(Thread.State.TIMED_WAITING, () -> Thread.sleep(100_000));
        interrupted(Thread.State.WAITING, () -> { while (!Thread.currentThread().isInterrupted()) LockSupport.park(); });
        interrupted(Thread.State.WAITING, () -> { synchronized (lock) { lock.wait(); } });
        interrupted(Thread.State.WAITING, crowd.getLast()::join);
        timeoutsPass();
        takeTurns();
        Thread.startVirtualThread(() -> System.out.println("waited in an initialiser: " + Slow.READY)).join();
        start(Thread.State.TIMED_WAITING, () -> descend(1, () -> Thread.sleep(1_000_000)), new ArrayList<>()); // is there at the exit
        end.countDown();
        for (Thread thread : crowd) thread.join();
    }
}
