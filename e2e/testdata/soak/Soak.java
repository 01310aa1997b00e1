import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/**
 * Rounds in which 32 fresh threads allocate, lock, throw and load classes. Every round must have the same checksum.
 * Arguments: the seconds to run, and the checksum. With none, it prints the checksum of one round.
 */
public class Soak {
    static final int THREADS = 32, STEPS = 400, ACCOUNTS = 8;

    /** Each copy of this class gets hot, allocates, locks and throws, so that every profile samples it. */
    public static class Plugin implements LongUnaryOperator {
        static final long[] TABLE = {3, 5, 7, 11};

        @Override public long applyAsLong(long x) {
            for (int i = 0; i < 200; i++) x = step(x);
            synchronized (System.out) {
                try {
                    return TABLE[(int) (x & 7)] + x;
                } catch (ArrayIndexOutOfBoundsException e) {
                    return ~x;
                }
            }
        }

        static long step(long x) { return new long[] {x, TABLE[(int) x & 3]}[1] + 31 * x + (x >>> 17); }
    }

    static final class Isolated extends ClassLoader {
        Class<?> define() { return defineClass(null, plugin, 0, plugin.length); }
    }

    /** A tree that can tell whether a collection has damaged it. */
    record Node(long seed, int[] payload, Node left, Node right) {
        static Node grow(long seed, int depth) {
            int[] payload = new int[(int) (seed & 31)];
            Arrays.fill(payload, (int) seed);
            return depth == 0 ? new Node(seed, payload, null, null) : new Node(seed, payload, grow(mix(seed), depth - 1), grow(mix(~seed), depth - 1));
        }

        long checkedSum() {
            if (payload.length != (seed & 31) || left != null && (left.seed != mix(seed) || right.seed != mix(~seed))) throw new AssertionError("a damaged node");
            for (int element : payload) if (element != (int) seed) throw new AssertionError("a damaged array");
            return left == null ? seed : seed + left.checkedSum() + right.checkedSum();
        }
    }

    static final class Account {
        final int hash = hashCode();
        long balance;
    }

    static byte[] plugin;
    /** Trees stay here long enough to be promoted, and other threads take them out. */
    static final AtomicReferenceArray<Node> shelf = new AtomicReferenceArray<>(1024);

    final Account[] accounts = IntStream.range(0, ACCOUNTS).mapToObj(i -> new Account()).toArray(Account[]::new);
    final ReentrantLock lock = new ReentrantLock();
    long guarded;

    static long mix(long x) { return (x ^ x >>> 29) * 0x9E3779B97F4A7C15L + 1; }

    static long allocate(long x) {
        Node tree = Node.grow(x, 4), old = shelf.getAndSet((int) (x >>> 54), tree);
        if (old != null) old.checkedSum();
        return tree.checkedSum() + new byte[(x & 0xff00) == 0 ? 300_000 : 100].length + ("n" + x).hashCode();
    }

    void deposit(long x) throws InterruptedException {
        Account account = accounts[(int) (x >>> 40) % ACCOUNTS];
        synchronized (account) {
            if ((x & 0x7f0) == 0) account.wait(1);
            long before = account.balance;
            account.balance = before + allocate(x);
            if (account.hashCode() != account.hash) throw new AssertionError("a hash has changed");
            account.notify();
        }
        lock.lock();
        try {
            guarded += allocate(~x);
        } finally {
            lock.unlock();
        }
    }

    static long fail(long x, int depth) {
        synchronized (new Object()) {
            if (depth > 0) return fail(x, depth - 1) + 1;
            if ((x & 0x100) == 0) throw new IllegalStateException(Long.toString(x));
            return x / depth;
        }
    }

    static long recover(long x) {
        try {
            return fail(x, (int) (x >>> 61));
        } catch (IllegalStateException e) {
            return Long.parseLong(e.getMessage());
        } catch (ArithmeticException e) {
            return e.getStackTrace()[0].getMethodName().hashCode();
        }
    }

    static LongUnaryOperator load(boolean hidden) throws ReflectiveOperationException {
        Class<?> c = hidden ? MethodHandles.lookup().defineHiddenClass(plugin, true).lookupClass() : new Isolated().define();
        return (LongUnaryOperator) c.getConstructor().newInstance();
    }

    long work(int id) throws Exception {
        long x = id;
        LongUnaryOperator loaded = null;
        for (int step = 0; step < STEPS; step++) {
            if (step % 50 == 0) loaded = load(step % 100 == 0);
            x = mix(x + allocate(x));
            deposit(x);
            x = mix(loaded.applyAsLong(x + recover(x)));
        }
        return x;
    }

    long round() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(THREADS, task -> new Thread(task, "worker"));
        try {
            long sum = 0;
            for (Future<Long> result : pool.invokeAll(IntStream.range(0, THREADS).<Callable<Long>>mapToObj(id -> () -> work(id)).toList())) {
                sum = mix(sum + result.get());
            }
            for (Account account : accounts) sum = mix(sum + account.balance);
            return sum + guarded;
        } finally {
            pool.shutdown();
        }
    }

    public static void main(String[] args) throws Exception {
        plugin = Soak.class.getResourceAsStream("Soak$Plugin.class").readAllBytes();
        if (args.length == 0) {
            System.out.println(new Soak().round());
            return;
        }
        long end = System.nanoTime() + (long) (Double.parseDouble(args[0]) * 1e9), want = Long.parseLong(args[1]);
        int rounds = 0;
        do {
            long got = new Soak().round();
            rounds++;
            if (got != want) throw new AssertionError("round " + rounds + " has the checksum " + got + ", not " + want);
        } while (System.nanoTime() - end < 0);
        System.out.println(rounds + " rounds with the checksum " + want);
    }
}
