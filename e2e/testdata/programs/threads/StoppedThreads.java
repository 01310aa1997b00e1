// releases: 17
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/** Thread.stop reaches a thread wherever it is, and its handlers find their locals and monitors in order. */
@SuppressWarnings("removal")
public class StoppedThreads {
    static final Object lock = new Object();
    static volatile int rounds;

    interface Body { void run() throws InterruptedException; }

    static void spin() { while (true) rounds++; }

    static synchronized void spinLocked() { while (true) rounds++; }

    static void spinWithLocals() {
        StringBuilder onlyForHandler = new StringBuilder("kept");
        Object replaced = null;
        long count = 0;
        try {
            while (true) {
                replaced = new int[] {7};
                count++;
                rounds++;
            }
        } catch (ThreadDeath death) {
            System.gc();
            System.out.println(onlyForHandler + " " + ((int[]) replaced)[0] + " " + (count == rounds));
            throw death;
        }
    }

    static void stop(String name, Body body) throws InterruptedException {
        Thread victim = new Thread(() -> {
            try {
                body.run();
            } catch (ThreadDeath | InterruptedException e) {
                System.out.println(name + ": " + e + " " + Thread.holdsLock(lock) + " " + Thread.holdsLock(StoppedThreads.class));
            }
        });
        rounds = 0;
        victim.start();
        while (rounds < 100_000 && victim.getState() == Thread.State.RUNNABLE) Thread.yield();
        victim.stop();
        victim.join();
    }

    public static void main(String[] args) throws Exception {
        stop("loop", StoppedThreads::spin);
        stop("synchronized method", StoppedThreads::spinLocked);
        stop("synchronized block", () -> { synchronized (lock) { while (true) rounds++; } });
        stop("locals", StoppedThreads::spinWithLocals);
        stop("sleep", () -> Thread.sleep(Long.MAX_VALUE));
        stop("wait", () -> { synchronized (lock) { while (true) lock.wait(); } });
        stop("park", () -> { while (true) LockSupport.park(); });
        stop("latch", new CountDownLatch(1)::await);

        Thread unborn = new Thread(() -> System.out.println("ran"));
        unborn.stop();
        unborn.start();
        unborn.join();
        System.out.println(unborn.getState());
    }
}
