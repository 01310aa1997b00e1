// releases: 21+
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** What happens to a virtual thread between its start and its first instruction, and after the thread before it. */
public class VirtualStarts {
    static final int COUNT = 300;

    static void startAll(Runnable task, Consumer<Thread> atOnce) throws InterruptedException {
        List<Thread> all = new ArrayList<>();
        for (int i = 0; i < COUNT; i++) {
            Thread thread = Thread.startVirtualThread(task);
            atOnce.accept(thread);
            all.add(thread);
        }
        for (Thread thread : all) thread.join();
    }

    static void earlySignals() throws InterruptedException {
        startAll(LockSupport::park, LockSupport::unpark);
        var interrupted = new AtomicInteger();
        startAll(() -> {
            try {
                Thread.sleep(100_000);
            } catch (InterruptedException e) {
                interrupted.incrementAndGet();
            }
        }, Thread::interrupt);
        System.out.println("all unparked, interrupted: " + interrupted);
    }

    static void aliveAtOnce() throws InterruptedException {
        var gate = new Semaphore(0);
        var alive = new AtomicInteger();
        startAll(gate::acquireUninterruptibly, thread -> {
            if (thread.isAlive() && thread.getState() != Thread.State.NEW && thread.getStackTrace() != null) alive.incrementAndGet();
            if (alive.get() == COUNT) gate.release(COUNT);
        });
        System.out.println("alive: " + alive);
    }

    static void nothingIsInherited() throws InterruptedException {
        var local = new ThreadLocal<String>();
        for (int i = 0; i < 5; i++) {
            Thread.startVirtualThread(() -> {
                local.set("left over");
                LockSupport.unpark(Thread.currentThread());
                Thread.currentThread().interrupt();
            }).join();
            Thread next = Thread.startVirtualThread(() -> {
                System.out.print(local.get() + " " + Thread.interrupted());
                LockSupport.park();
            });
            while (next.isAlive() && next.getState() != Thread.State.WAITING) Thread.yield();
            System.out.println(" " + next.getState());
            LockSupport.unpark(next);
            next.join();
        }
    }

    /** Only the scheduler refers to these threads while they wait for their start. */
    static void collectedWhileQueued() throws InterruptedException {
        var sum = new AtomicInteger();
        var done = new CountDownLatch(COUNT);
        for (int i = 0; i < COUNT; i++) {
            int[] number = {i};
            Thread.startVirtualThread(() -> {
                sum.addAndGet(number[0]);
                done.countDown();
            });
            if (i % 100 == 99) System.gc();
        }
        done.await();
        System.out.println("sum: " + sum);
    }

    public static void main(String[] args) throws Exception {
        earlySignals();
        aliveAtOnce();
        nothingIsInherited();
        collectedWhileQueued();
    }
}
