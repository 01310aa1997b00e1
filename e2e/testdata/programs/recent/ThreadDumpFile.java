// releases: 25
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.*;
import java.util.concurrent.locks.LockSupport;

public class ThreadDumpFile {
    record Lock(String name) {}

    static Thread start(String name, Thread.State state, Runnable task) {
        Thread thread = Thread.ofVirtual().name(name).start(task);
        while (thread.getState() != state) Thread.yield();
        return thread;
    }

    public static void main(String[] args) throws Exception {
        Lock held = new Lock("held"), awaited = new Lock("awaited");
        Thread[] threads = {
            start("parker", Thread.State.WAITING, () -> { synchronized (held) { while (true) LockSupport.park(awaited); } }),
            start("blocked", Thread.State.BLOCKED, () -> { synchronized (held) { System.out.println("unreachable"); } }),
            start("waiter", Thread.State.WAITING, () -> {
                synchronized (awaited) {
                    try {
                        awaited.wait();
                    } catch (InterruptedException e) {
                        throw new AssertionError(e);
                    }
                }
            })};
        Path directory = Files.createTempDirectory("dump"), file = directory.resolve("threads");
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpThreads(file.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.TEXT_PLAIN);
        String dump = Files.readString(file);
        Files.delete(file);
        // These are in a dump whether or not they have begun to run.
        for (int i = 0; i < 200; i++) Thread.ofVirtual().name("late").start(() -> { while (true) LockSupport.park(); });
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpThreads(file.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.TEXT_PLAIN);
        System.out.println(Files.readString(file).lines().filter(line -> line.contains("\"late\"")).count() + " late");
        Files.delete(file);
        Files.delete(directory);
        for (Thread thread : threads) {
            dump.substring(dump.indexOf("#" + thread.threadId() + " ")).lines().takeWhile(line -> !line.isEmpty())
                .filter(line -> line.startsWith("#") || line.contains("ThreadDumpFile"))
                .forEach(line -> System.out.println(line.replaceAll("#\\d+ |@\\p{XDigit}+| \\d{4}-.*", "")));
        }
    }
}
