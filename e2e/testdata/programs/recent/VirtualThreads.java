// releases: 21+
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.LockSupport;

public class VirtualThreads {
    interface Task { void run() throws Exception; }

    static Thread start(Task task) {
        return Thread.ofVirtual().name("worker").start(() -> {
            try {
                task.run();
            } catch (Exception e) {
                System.out.println(e.getClass().getName() + ", still interrupted: " + Thread.currentThread().isInterrupted());
            }
        });
    }

    static Thread reach(Thread thread, Thread.State state) {
        while (thread.getState() != state) Thread.yield();
        return thread;
    }

    static void interrupt(Thread.State state, Task task) throws Exception {
        Thread thread = reach(start(task), state);
        System.gc();
        System.out.println(state + " in " + Arrays.stream(thread.getStackTrace()).map(e -> e.getClassName()).filter("VirtualThreads"::equals).count() + " frames");
        thread.interrupt();
        thread.join();
    }

    static void attributes() throws Exception {
        Thread thread = Thread.ofVirtual().name("v-", 7).unstarted(() -> {
            Thread self = Thread.currentThread();
            self.setPriority(1);
            System.out.println(self.isVirtual() + " " + self.isDaemon() + " " + self.getPriority() + " " + self.getThreadGroup().getName() + " " + self.getState());
        });
        System.out.println(thread.toString().replaceAll("#\\d+", "#") + " " + thread.isAlive() + " " + thread.getStackTrace().length);
        thread.start();
        System.out.println(thread.join(Duration.ofMinutes(1)) + " " + thread.toString().replaceAll("#\\d+", "#") + " " + thread.getThreadGroup());
        for (Task misuse : List.<Task>of(thread::start, () -> thread.setDaemon(false))) start(misuse).join();
        Thread.ofVirtual().uncaughtExceptionHandler((t, e) -> System.out.println("uncaught " + e + " in '" + t.getName() + "'"))
            .start(() -> { throw new Error("lost"); }).join();
    }

    static void locals() throws Exception {
        var plain = ThreadLocal.withInitial(() -> "fresh");
        var inherited = new InheritableThreadLocal<String>();
        plain.set("main's");
        inherited.set("handed down");
        Runnable print = () -> System.out.println(plain.get() + ", " + inherited.get());
        Thread.startVirtualThread(print).join();
        Thread.ofVirtual().inheritInheritableThreadLocals(false).start(print).join();
    }

    static void hidden() throws Exception {
        var bean = ManagementFactory.getThreadMXBean();
        var gate = new CountDownLatch(1);
        List<Thread> all = new ArrayList<>();
        for (int i = 0; i < 400; i++) all.add(start(gate::await));
        Thread one = reach(all.getFirst(), Thread.State.WAITING);
        System.out.println("in traces: " + Thread.getAllStackTraces().containsKey(one) + ", in its group: " + one.getThreadGroup().activeCount());
        System.out.println("info: " + bean.getThreadInfo(one.threadId()) + ", time: " + bean.getThreadCpuTime(one.threadId()));
        for (long count : new long[] {bean.getThreadCount(), bean.getDaemonThreadCount(), bean.getPeakThreadCount(),
                bean.getTotalStartedThreadCount(), bean.getAllThreadIds().length, bean.dumpAllThreads(false, false).length}) {
            System.out.print((count < 400) + " ");
        }
        System.out.println();
        gate.countDown();
        for (Thread thread : all) thread.join();
    }

    static Object garbage;

    /** Each thread's stack alone holds new objects while it waits, through collections of both kinds. */
    static void survive() throws Exception {
        final int threads = 200, rounds = 4;
        var phaser = new Phaser(threads + 1);
        List<Future<String>> results = new ArrayList<>();
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < threads; i++) {
                int id = i;
                results.add(executor.submit(() -> {
                    String text = "" + id;
                    for (int round = 0; round < rounds; round++) {
                        text += round;
                        phaser.arriveAndAwaitAdvance();
                    }
                    return text;
                }));
            }
            for (int round = 0; round < rounds; round++) {
                while (phaser.getArrivedParties() < threads) Thread.yield();
                if (round % 2 == 0) System.gc();
                for (int i = 0; i < 400; i++) garbage = new byte[50_000];
                phaser.arrive();
            }
        }
        System.out.println(results.stream().map(Future::resultNow).toList().hashCode());
    }

    public static void main(String[] args) throws Exception {
        attributes();
        locals();
        Object lock = new Object();
        interrupt(Thread.State.TIMED_WAITING, () -> Thread.sleep(100_000));
        interrupt(Thread.State.WAITING, () -> { while (!Thread.interrupted()) LockSupport.park(); });
        interrupt(Thread.State.WAITING, () -> { synchronized (lock) { lock.wait(); } });
        Thread blocked;
        synchronized (lock) {
            blocked = reach(start(() -> { synchronized (lock) { System.out.println("entered " + Thread.holdsLock(lock)); } }), Thread.State.BLOCKED);
            System.gc();
        }
        blocked.join();
        hidden();
        survive();
        start(() -> Thread.sleep(Duration.ofDays(1))); // does not keep the program alive
    }
}
