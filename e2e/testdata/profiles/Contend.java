import java.util.concurrent.*;
import java.util.concurrent.locks.*;

/** Makes a thread wait once for each kind of lock, for HOLD milliseconds at least, beside waits that are for no lock. */
public class Contend {
    static final int HOLD = 30;

    static Thread holdUp(String name, Thread.State state, Runnable body) throws Exception {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        thread.start();
        while (thread.getState() != state) Thread.sleep(1);
        Thread.sleep(HOLD);
        return thread;
    }

    static void take(Lock lock) {
        lock.lock();
        lock.unlock();
    }

    static void contend(String name, Lock held, Lock wanted) throws Exception {
        held.lock();
        Thread thread = holdUp(name, Thread.State.WAITING, () -> take(wanted));
        held.unlock();
        thread.join();
    }

    synchronized void enter() {}

    static synchronized void enterClass() {}

    public static void main(String[] args) throws Exception {
        Contend monitor = new Contend();
        Thread thread;
        synchronized (monitor) {
            thread = holdUp("monitor", Thread.State.BLOCKED, monitor::enter);
        }
        thread.join();
        Lock lock = new ReentrantLock();
        contend("reentrant", lock, lock);
        ReadWriteLock readWrite = new ReentrantReadWriteLock(), stamped = new StampedLock().asReadWriteLock();
        contend("writer", readWrite.readLock(), readWrite.writeLock());
        contend("stamped", stamped.writeLock(), stamped.readLock());

        holdUp("idle", Thread.State.WAITING, new FutureTask<>(new LinkedBlockingQueue<>()::take));
        holdUp("idle", Thread.State.WAITING, new Semaphore(0)::acquireUninterruptibly);
        holdUp("idle", Thread.State.WAITING, new CompletableFuture<>()::join);
        synchronized (Contend.class) {
            holdUp("forever", Thread.State.BLOCKED, Contend::enterClass);
            System.exit(0);
        }
    }
}
