import com.sun.management.OperatingSystemMXBean;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Shares its processor time between the methods first and second, in one of several shapes, and prints the percentage of first. */
public class Loads {
    interface Job { void run() throws Exception; }

    static final OperatingSystemMXBean SYSTEM = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    static volatile int sink = 1;
    /** The rounds of spin that take about a millisecond. */
    static int millisecond;

    static void spin(long rounds) {
        int x = sink;
        for (long i = 0; i < rounds; i++) {
            x ^= x << 13;
            x ^= x >>> 17;
            x ^= x << 5;
        }
        sink = x;
    }

    static void calibrate() {
        final int rounds = 100_000;
        long quickest = Long.MAX_VALUE;
        for (int i = 0; i < 300; i++) {
            long start = System.nanoTime();
            spin(rounds);
            quickest = Math.min(quickest, System.nanoTime() - start);
        }
        millisecond = (int) (rounds * 1_000_000L / quickest);
    }

    static void first(Job job) throws Exception { job.run(); }

    static void second(Job job) throws Exception { job.run(); }

    static void work(int milliseconds) { spin((long) milliseconds * millisecond); }

    static void burstsBetweenSleeps(int count) throws InterruptedException {
        for (int i = 0; i < count; i++) {
            work(1);
            Thread.sleep(1);
        }
    }

    static void briefBursts(int count) throws InterruptedException {
        for (int i = 0; i < count; i++) {
            spin(millisecond / 4);
            Thread.sleep(1);
        }
    }

    /** Keeps in step with the tick of any kernel that has 250 or 1,000 a second. */
    static void burstsAtFixedRate(int count) {
        final long period = 4_000_000;
        for (int i = 0; i < count; i++) {
            LockSupport.parkNanos(period - (System.nanoTime() - period / 4) % period);
            work(2);
        }
    }

    static void readZeros(int megabytes) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 20);
        try (FileChannel zeros = FileChannel.open(Path.of("/dev/zero"))) {
            for (int i = 0; i < megabytes; i++) {
                zeros.read(buffer.clear());
            }
        }
    }

    static void readBytes(int count) throws IOException {
        try (InputStream zeros = new FileInputStream("/dev/zero")) {
            for (int i = 0; i < count; i++) {
                sink += zeros.read();
            }
        }
    }

    /** Measures the share, since only the clock knows the cost of a sleep or a system call. */
    static double inTurns(Job one, Job other) throws Exception {
        long inFirst = 0;
        long start = SYSTEM.getProcessCpuTime();
        for (int turn = 0; turn < 4; turn++) {
            inFirst -= SYSTEM.getProcessCpuTime();
            first(one);
            inFirst += SYSTEM.getProcessCpuTime();
            second(other);
        }
        return 100.0 * inFirst / (SYSTEM.getProcessCpuTime() - start);
    }

    /** The jobs spin as much in first as in second. */
    static double evenlyAtOnce(Job... jobs) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (Job job : jobs) {
            threads.add(new Thread(() -> {
                try {
                    job.run();
                } catch (Exception e) {
                    throw new AssertionError(e);
                }
            }));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
        return 50;
    }

    static double shareOfFirst(String shape) throws Exception {
        Job loop = () -> work(100);
        Job steady = () -> second(() -> work(1000));
        Job brief = () -> first(() -> work(125));
        return switch (shape) {
            case "bursts" -> inTurns(loop, () -> burstsBetweenSleeps(100));
            case "brief bursts" -> inTurns(loop, () -> briefBursts(300));
            case "fixed rate" -> inTurns(loop, () -> burstsAtFixedRate(50));
            case "long calls" -> inTurns(loop, () -> readZeros(5_000));
            case "short calls" -> inTurns(loop, () -> readBytes(200_000));
            case "bursts beside a loop" -> evenlyAtOnce(() -> first(() -> burstsBetweenSleeps(1000)), steady);
            default -> evenlyAtOnce(brief, brief, brief, brief, brief, brief, brief, brief, steady);
        };
    }

    public static void main(String[] args) throws Exception {
        calibrate();
        System.out.println(shareOfFirst(args[0]));
    }
}
