import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;

/** The invocation interface: threads of C's attach, call Java and leave. */
public class JniThreads {
    static void say(String line) { System.out.println(line); }
    static void show(String label, Object value) { say(label + ": " + value); }

    static native void invocation();
    static native void visit(ThreadGroup group, Object lock);
    static native void crowd(int threads, int calls);
    static native boolean keepsState(int state, Runnable meanwhile);
    static native void linger();

    static Thread visitor;
    static void describe() throws Exception {
        visitor = Thread.currentThread();
        show(visitor.getName(), visitor.getThreadGroup().getName() + " " + visitor.isDaemon() + " " + new Throwable().getStackTrace().length);
    }

    static final AtomicInteger count = new AtomicInteger();
    static void count(String text) { count.addAndGet((text + text).length()); }

    static final CountDownLatch lingering = new CountDownLatch(1);
    static void outlast(Thread main) throws Exception {
        lingering.countDown();
        main.join();
        say("the VM waits for a thread of C's");
        keepsState(0, () -> System.exit(3));
    }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("JniThreads");
        invocation();
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> show("uncaught in " + thread.getName(), e));
        Object lock = new Object();
        visit(new ThreadGroup("guests"), lock);
        synchronized (lock) { show("after detaching", visitor.getState()); }
        crowd(6, 500);
        show("counted", count);

        Thread brief = new Thread(() -> show("same system thread", keepsState(7, () -> java.util.concurrent.locks.LockSupport.parkNanos(1_000_000))));
        brief.start();
        brief.join();
        linger();
        lingering.await();
    }
}
