import java.lang.management.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.LockSupport;

/** The processor time of threads needs no switch, and includes what they did before anyone asked. */
public class CpuTimeByDefault {
    static volatile long sink;

    public static void main(String[] args) throws Exception {
        var process = (com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        var done = new CountDownLatch(2);
        Thread sleeper = start(done, () -> LockSupport.parkNanos(200_000_000));
        Thread worker = start(done, () -> {
            for (long end = process.getProcessCpuTime() + 200_000_000; process.getProcessCpuTime() < end; ) work();
        });
        done.await();

        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        System.out.println("enabled " + bean.isThreadCpuTimeEnabled());
        long worked = bean.getThreadCpuTime(worker.getId()), slept = bean.getThreadCpuTime(sleeper.getId());
        System.out.println("work counts, and sleep does not " + (worked > slept && slept > 0));
        System.out.println("within the process's " + (worked <= process.getProcessCpuTime()));

        long first = bean.getCurrentThreadCpuTime(), last = first;
        System.out.println("positive " + (first > 0));
        for (; last < first + 20_000_000; work()) {
            long user = bean.getCurrentThreadUserTime(), now = bean.getCurrentThreadCpuTime();
            if (now < last || user < 0) throw new AssertionError(last + " " + now + " " + user);
            last = now;
        }
        bean.setThreadCpuTimeEnabled(false);
        System.out.println("off " + bean.getCurrentThreadCpuTime());
        bean.setThreadCpuTimeEnabled(true);
        System.out.println("goes on " + (bean.getCurrentThreadCpuTime() >= last));
    }

    static void work() { for (int i = 0; i < 100_000; i++) sink++; }

    static Thread start(CountDownLatch done, Runnable task) {
        Thread thread = new Thread(() -> {
            task.run();
            done.countDown();
            while (true) LockSupport.park();
        });
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
