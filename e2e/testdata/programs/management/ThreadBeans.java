import java.lang.management.*;
import java.util.*;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.*;

public class ThreadBeans {
    static final com.sun.management.ThreadMXBean bean = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    static volatile Object sink;

    static class A {}
    static class B {}

    static Thread start(String name, Runnable body) {
        Thread t = new Thread(body, name);
        t.setDaemon(true);
        t.start();
        return t;
    }

    static void until(java.util.function.BooleanSupplier done) {
        while (!done.getAsBoolean()) LockSupport.parkNanos(1_000_000);
    }

    static void meet(CountDownLatch latch) {
        latch.countDown();
        while (latch.getCount() > 0) Thread.yield();
    }

    static void show(Thread t) {
        ThreadInfo i = bean.getThreadInfo(new long[] {t.getId()}, true, true)[0];
        System.out.println(i.getThreadName() + " " + i.getThreadState() + " on " + i.getLockInfo().getClassName() + " of " + i.getLockOwnerName());
        for (MonitorInfo m : i.getLockedMonitors()) System.out.println("  locked " + m.getClassName() + " in " + m.getLockedStackFrame().getMethodName().replaceAll("\\$\\d+", ""));
        for (LockInfo l : i.getLockedSynchronizers()) System.out.println("  owns " + l.getClassName());
    }

    static List<String> names(long[] ids) {
        return ids == null ? null : Arrays.stream(bean.getThreadInfo(ids)).map(ThreadInfo::getThreadName).sorted().toList();
    }

    static synchronized void outer(Object a, Object b, Object gate) {
        synchronized (a) {
            synchronized (b) {
                passOn(a, gate);
            }
        }
    }

    static void passOn(Object a, Object gate) { inner(a, gate); }

    static void inner(Object a, Object gate) {
        synchronized (a) {
            synchronized (gate) {
                try { gate.wait(); } catch (InterruptedException e) { sink = e; }
            }
        }
    }

    static void nest(Object first, Object second, CountDownLatch both) {
        synchronized (first) {
            meet(both);
            synchronized (second) { sink = second; }
        }
    }

    static void locks() throws Exception {
        bean.setThreadContentionMonitoringEnabled(true);
        Object gate = new int[0];
        Thread t = start("holder", () -> outer(new A(), new B(), gate));
        until(() -> t.getState() == Thread.State.WAITING);
        show(t);
        int toInner = java.util.Arrays.stream(t.getStackTrace()).map(StackTraceElement::getMethodName).toList().indexOf("inner") + 1;
        MonitorInfo[] monitors = bean.getThreadInfo(new long[] {t.getId()}, true, false, toInner)[0].getLockedMonitors();
        System.out.println("depths " + bean.getThreadInfo(t.getId()).getStackTrace().length + " " + bean.getThreadInfo(t.getId(), 2).getStackTrace().length
            + " monitors near the top " + java.util.Arrays.stream(monitors).filter(m -> m.getLockedStackDepth() >= 0).count());
        until(() -> bean.getThreadInfo(t.getId()).getWaitedTime() >= 5);
        long blocked = bean.getThreadInfo(t.getId()).getBlockedCount();
        synchronized (gate) {
            gate.notify();
            ThreadInfo i = bean.getThreadInfo(t.getId());
            System.out.println(i.getThreadState() + " by " + i.getLockOwnerName() + " waited " + i.getWaitedCount() + " blocked " + (i.getBlockedCount() - blocked)
                + " " + (i.getLockInfo().getIdentityHashCode() == System.identityHashCode(gate)));
        }
        int live = bean.getThreadCount();
        t.join();
        System.out.println("ended " + bean.getThreadInfo(t.getId()) + " " + bean.getThreadAllocatedBytes(t.getId()) + " " + (bean.getPeakThreadCount() >= live));
        bean.setThreadContentionMonitoringEnabled(false);
        System.out.println("untimed " + bean.getThreadInfo(Thread.currentThread().getId()).getBlockedTime());
    }

    static void deadlocks() {
        System.out.println("deadlocks " + names(bean.findDeadlockedThreads()));
        Object a = new A(), b = new B(), c = new A();
        CountDownLatch monitors = new CountDownLatch(2), mixed = new CountDownLatch(2);
        ReentrantLock lock = new ReentrantLock();
        List<Thread> stuck = List.of(
            start("ab", () -> nest(a, b, monitors)),
            start("ba", () -> nest(b, a, monitors)),
            start("lock first", () -> { lock.lock(); nest(new B(), c, mixed); }),
            start("monitor first", () -> { synchronized (c) { meet(mixed); lock.lock(); } }));
        until(() -> { long[] ids = bean.findDeadlockedThreads(); return ids != null && ids.length == 4; });
        Thread behind = start("behind", lock::lock);
        until(() -> behind.getState() == Thread.State.WAITING);
        System.out.println(names(bean.findMonitorDeadlockedThreads()) + " " + names(bean.findDeadlockedThreads()));
        stuck.forEach(ThreadBeans::show);
    }

    static void costs() throws Exception {
        long before = bean.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 2000; i++) sink = new byte[10_000];
        System.gc();
        System.out.println("allocated MB " + (bean.getCurrentThreadAllocatedBytes() - before) / 1_000_000);

        bean.setThreadCpuTimeEnabled(true);
        Thread idle = start("idle", () -> { while (true) LockSupport.park(); });
        Thread busy = start("busy", () -> { while (!Thread.interrupted()) sink = null; });
        until(() -> bean.getThreadCpuTime(busy.getId()) > 50_000_000);
        System.out.println("idle uses less " + (bean.getThreadCpuTime(idle.getId()) < bean.getThreadCpuTime(busy.getId())));
        busy.interrupt();
        bean.setThreadCpuTimeEnabled(false);
        System.out.println("unmeasured " + bean.getCurrentThreadCpuTime());
    }

    public static void main(String[] args) throws Exception {
        System.out.println("counts " + (bean.getThreadCount() == bean.getAllThreadIds().length) + " " + (bean.getThreadCount() - bean.getDaemonThreadCount())
            + " " + (bean.dumpAllThreads(true, true).length == Thread.getAllStackTraces().size()));
        locks();
        deadlocks();
        costs();
    }
}
