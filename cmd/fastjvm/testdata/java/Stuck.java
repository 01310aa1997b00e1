import java.io.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

/** Gets its threads stuck in every way, fills the heap if it has an argument, and waits for its input to end. */
public class Stuck {
    static final Object left = new Object();
    static final ReentrantLock right = new ReentrantLock();
    static final CountDownLatch both = new CountDownLatch(2);

    static Object[] ballast;

    static void fillHeap() {
        try {
            while (true) ballast = new Object[] {ballast};
        } catch (OutOfMemoryError e) { }
    }

    static void meet() {
        both.countDown();
        while (both.getCount() > 0) Thread.yield();
    }

    static synchronized void await() {
        try { Stuck.class.wait(); } catch (InterruptedException e) { }
    }

    static void start(String name, Thread.State until, Runnable work) {
        Thread t = new Thread(work, name);
        t.setDaemon(true);
        t.start();
        while (until != null && t.getState() != until) Thread.yield();
    }

    public static void main(String[] args) throws Exception {
        start("one", null, () -> { synchronized (left) { meet(); right.lock(); } });
        start("two", Thread.State.BLOCKED, () -> { right.lock(); meet(); synchronized (left) { } });
        start("waiter\n\"forged\" #9", Thread.State.WAITING, Stuck::await);
        while (!right.hasQueuedThreads()) Thread.yield();
        byte[] ready = "ready\n".getBytes(), done = "went on\n".getBytes();
        var out = new FileOutputStream(FileDescriptor.out);
        var in = new FileInputStream(FileDescriptor.in);
        out.write(ready, 0, 0); // links the call while there is room
        in.read(ready, 0, 0);
        if (args.length > 0) fillHeap();
        out.write(ready, 0, ready.length);
        in.read(ready, 0, 1);
        ballast = null;
        out.write(done);
    }
}
