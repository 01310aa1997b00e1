import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** What other threads see of a blocked thread, how an interrupt ends each kind of wait, and the order of a monitor's queues. */
public class ThreadStates {
    static final Object lock = new Object();

    interface Body { void run() throws Exception; }

    static Thread start(Thread.State awaited, Body body) {
        Thread thread = new Thread(() -> {
            try {
                body.run();
            } catch (Exception e) {
                System.out.println("  " + e + " " + Thread.interrupted());
            }
        });
        thread.start();
        await(thread, awaited);
        return thread;
    }

    static void await(Thread thread, Thread.State state) { while (thread.getState() != state) Thread.yield(); }

    static void interrupt(Thread.State state, Body body) throws InterruptedException {
        Thread thread = start(state, body);
        StackTraceElement top = thread.getStackTrace()[0];
        System.out.println(state + " in " + top.getMethodName().replaceAll("(Nanos)?0", "") + " " + top.isNativeMethod() + " " + top.equals(Thread.getAllStackTraces().get(thread)[0]));
        thread.interrupt();
        thread.join();
        System.out.println("  " + thread.getState() + " " + thread.getStackTrace().length + " " + thread.getThreadGroup() + " " + thread.isInterrupted());
    }

    static void show(Body body) {
        try {
            body.run();
            System.out.println("done");
        } catch (Exception e) {
            System.out.println(e);
        }
    }

    static void nested(int depth) throws InterruptedException {
        synchronized (lock) {
            if (depth > 0) nested(depth - 1); else lock.wait(1);
        }
    }

    static void queues() throws InterruptedException {
        List<Integer> order = new ArrayList<>();
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            int id = i;
            threads.add(start(Thread.State.WAITING, () -> { synchronized (lock) { lock.wait(); order.add(id); } }));
        }
        synchronized (lock) {
            threads.get(0).interrupt();
            await(threads.get(0), Thread.State.BLOCKED);
            lock.notify(); // is not wasted on the thread that gave up
            System.out.println(threads.stream().map(Thread::getState).toList());
        }
        threads.get(0).join();
        threads.get(1).join();
        for (Thread thread : threads.subList(2, 4)) {
            synchronized (lock) { lock.notify(); }
            thread.join();
        }
        System.out.println(order);
    }

    static void uncaught() throws InterruptedException {
        ThreadGroup group = new ThreadGroup("group") {
            @Override public void uncaughtException(Thread thread, Throwable e) {
                System.out.println(getName() + " " + e + " " + thread.isAlive() + " " + thread.isDaemon());
                throw new IllegalStateException("from the handler");
            }
        };
        Thread thread = new Thread(group, () -> { synchronized (lock) { throw new Error("thrown"); } }, "failing", 1);
        thread.setDaemon(true);
        thread.start();
        thread.join();
        show(thread::start);
        System.out.println(group.activeCount());
    }

    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        interrupt(Thread.State.TIMED_WAITING, () -> Thread.sleep(Long.MAX_VALUE));
        interrupt(Thread.State.WAITING, () -> { synchronized (lock) { lock.wait(); } });
        interrupt(Thread.State.TIMED_WAITING, () -> { synchronized (lock) { lock.wait(Long.MAX_VALUE, 1); } });
        interrupt(Thread.State.WAITING, main::join);
        interrupt(Thread.State.WAITING, () -> LockSupport.park(lock));
        interrupt(Thread.State.TIMED_WAITING, () -> LockSupport.parkNanos(Long.MAX_VALUE));
        interrupt(Thread.State.TIMED_WAITING, () -> LockSupport.parkUntil(Long.MAX_VALUE / 1_000_000));
        Thread blocked;
        synchronized (lock) {
            blocked = start(Thread.State.BLOCKED, () -> { synchronized (lock) { System.out.println("entered " + Thread.interrupted()); } });
            blocked.interrupt();
            System.out.println(blocked.getStackTrace()[0].getLineNumber() + " " + (lock.hashCode() == System.identityHashCode(lock)));
        }
        blocked.join();

        show(lock::wait);
        show(lock::notifyAll);
        show(() -> lock.wait(-1));
        show(() -> Thread.sleep(-1));
        show(() -> { main.interrupt(); Thread.sleep(0); });
        show(() -> { main.interrupt(); lock.wait(); });
        show(() -> { synchronized (lock) { lock.wait(); } });
        show(() -> { LockSupport.parkUntil(0); LockSupport.parkUntil(1); LockSupport.parkUntil(Long.MIN_VALUE); LockSupport.parkNanos(1); });
        show(() -> { LockSupport.unpark(new Thread()); LockSupport.unpark(main); Thread.sleep(1); LockSupport.park(); });
        show(() -> nested(200));
        System.out.println(Thread.holdsLock(lock));
        queues();
        uncaught();
    }
}
