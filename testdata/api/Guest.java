import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;
import java.util.function.*;

/** What the tests of the Go API call. */
public class Guest {
    public static final String GREETING = "grüß 😀";
    static int cleanups;
    static final ReentrantLock LOCK = new ReentrantLock();
    long serial;
    private int secret;

    Guest(long serial) { this.serial = serial; }
    Guest(String text) { this(text.length()); }

    static int add(int a, int b) { return a + b; }
    static Object same(Object o) { return o; }
    static String show(Object o) { return o == null ? "null" : o.getClass().getSimpleName() + Arrays.deepToString(new Object[] {o}); }

    static String pick(int x) { return "int"; }
    static String pick(long x) { return "long"; }
    static String pick(double x) { return "double"; }
    static String pick(char x) { return "char"; }
    static String pick(Object x) { return "Object"; }
    static String pick(CharSequence x) { return "CharSequence"; }
    static String pick(byte[] x) { return "byte[]"; }
    static String pick(Runnable x) { return "Runnable"; }
    static String pick(Supplier<?> x) { return "Supplier"; }
    static String pick(String first, int... rest) { return "varargs" + rest.length; }
    static String narrow(byte b, short s, float f, Long boxed, double[] all, Guest[] guests) {
        return b + " " + s + " " + f + " " + boxed + " " + Arrays.toString(all) + " " + guests.length;
    }

    static String[][] table() { return new String[][] {{"a", null}, {}}; }

    static void fail() {
        try {
            Integer.parseInt("x");
        } catch (NumberFormatException e) {
            throw new IllegalStateException("outer", e);
        }
    }
    static void failInCircle() {
        RuntimeException a = new RuntimeException("a"), b = new RuntimeException("b", a);
        a.initCause(b);
        throw a;
    }

    static native long scale(int x, double by);
    static native int fill(byte[] into);
    static native void missing();
    static native void misfit(int x);
    native String name();

    static String attempt(Runnable action) {
        try {
            action.run();
            return "ok";
        } catch (Exception e) {
            return e.toString();
        }
    }
    static String filled() {
        byte[] bytes = new byte[4];
        return fill(bytes) + Arrays.toString(bytes);
    }
    static Object inOtherThread(Supplier<Object> task) { return CompletableFuture.supplyAsync(task, r -> new Thread(r).start()).join(); }
    static Object locked(Supplier<Object> task) {
        LOCK.lock();
        try {
            return task.get();
        } finally {
            LOCK.unlock();
        }
    }
    static int holds() { return LOCK.getHoldCount(); }
    static boolean isLocked() { return LOCK.isLocked(); }

    public interface Answer { int get(); }
    public static class Port { public int ask(Answer answer) { return answer.get(); } }
    static Object portOfAnotherLoader() throws Exception {
        URL[] path = {Guest.class.getProtectionDomain().getCodeSource().getLocation()};
        return new URLClassLoader(path, null).loadClass("Guest$Port").getConstructor().newInstance();
    }

    static long fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

    /** Never ends by itself. */
    static void endless(String way, Runnable started) throws Exception {
        LOCK.lock();
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Object held = new Object();
            Semaphore taken = new Semaphore(0);
            if (way.equals("monitor")) {
                daemon(() -> { synchronized (Guest.class) { taken.release(); for (;;) LockSupport.park(); } });
                taken.acquire();
            }
            started.run();
            switch (way) {
                case "loop" -> { for (;;) {} }
                case "recursion" -> fibonacci(1000);
                case "stubborn" -> { for (;;) try { for (;;) {} } catch (Throwable ignored) {} }
                case "incorrigible" -> incorrigible();
                case "sleep" -> { for (;;) try { Thread.sleep(Long.MAX_VALUE); } catch (InterruptedException ignored) {} }
                case "wait" -> { synchronized (held) { held.wait(); } }
                case "take" -> new LinkedBlockingQueue<>().take();
                case "join" -> new CompletableFuture<>().join();
                case "input" -> System.in.read();
                case "accept" -> server.accept();
                case "read" -> { try (Socket s = new Socket(server.getInetAddress(), server.getLocalPort())) { s.getInputStream().read(); } }
                case "monitor" -> { synchronized (Guest.class) { cleanups--; } }
                case "monitor method" -> guarded();
                default -> throw new IllegalArgumentException(way);
            }
        } finally {
            cleanups++;
            LOCK.unlock();
        }
    }
    static synchronized void guarded() {
        try {
            cleanups--;
        } finally {
            cleanups--;
        }
    }
    @SuppressWarnings("finally")
    static void incorrigible() {
        for (;;) try { for (;;) {} } finally { continue; }
    }
    static void spin(Runnable started) {
        started.run();
        for (;;) {}
    }

    static final Condition SIGNAL = LOCK.newCondition();
    static void queue(boolean forSignal, Consumer<Thread> started) {
        started.accept(Thread.currentThread());
        LOCK.lock();
        if (forSignal) SIGNAL.awaitUninterruptibly();
        LOCK.unlock();
    }
    /** Counts the waiters that a release and a signal would have to get past. */
    static int waiters() { return LOCK.getQueueLength() + LOCK.getWaitQueueLength(SIGNAL); }
    static int halfDone(Runnable started) {
        started.run();
        awaitInterrupt();
        return 0;
    }
    /** Leaves the interrupt pending. */
    static void awaitInterrupt() {
        while (!Thread.currentThread().isInterrupted()) LockSupport.park();
    }

    static final Semaphore INTERRUPTED = new Semaphore(0), GATE = new Semaphore(0);
    static void openGate() {
        INTERRUPTED.acquireUninterruptibly();
        GATE.release();
    }
    /** Outlasts its interrupt until openGate, and then changes what it was given. */
    void linger(Runnable started, Runnable last, int[] numbers, Object... others) {
        started.run();
        awaitInterrupt();
        INTERRUPTED.release();
        GATE.acquireUninterruptibly();
        if (last != null) last.run();
        Arrays.fill(numbers, 9);
        serial++;
        throw new IllegalStateException("unheard");
    }
    static boolean interruptedAfter(Runnable action) {
        action.run();
        return Thread.interrupted();
    }
    static void copyAfter(Runnable action, Guest from, Guest to) {
        try {
            action.run();
        } finally {
            to.serial = from.serial;
        }
    }
    static void openPipe(Runnable started, String pipe, Guest opened) throws IOException {
        started.run();
        new FileInputStream(pipe).close();
        opened.serial++;
    }
    static native void initializing();
    static class Slow {
        static boolean ready;
        static {
            initializing();
            try {
                Thread.sleep(100);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
            ready = true;
        }
    }
    /** For a database to call in the middle of a statement. */
    public static int pause() {
        if (pausing()) awaitInterrupt();
        return 0;
    }
    static native boolean pausing();

    static void interruptSelf() { Thread.currentThread().interrupt(); }
    static int descend(int depth, IntUnaryOperator next) { return next.applyAsInt(depth + 1); }
    static int[] shared = new int[2];
    static byte[] buffer = new byte[2];
    static String share(BiConsumer<int[], byte[]> user) {
        user.accept(shared, buffer);
        return Arrays.toString(shared) + Arrays.toString(buffer);
    }
    static void setFirsts() { shared[0] = buffer[0] = 1; }
    static boolean tryLock(String file) throws IOException {
        RandomAccessFile opened = new RandomAccessFile(file, "rw");
        KEPT.add(opened);
        return opened.getChannel().tryLock() != null;
    }
    /** The child ends when the VM's end of its input is closed. */
    static long startChild() throws IOException { return new ProcessBuilder("/bin/cat").start().pid(); }

    static void daemon(Runnable task) {
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
    }

    static final List<Object> KEPT = new ArrayList<>();

    /** Takes what Close must give back. */
    static void litter(String file) throws Exception {
        ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        KEPT.addAll(List.of(new FileInputStream(file), java.nio.ByteBuffer.allocateDirect(1 << 20), new byte[4 << 20]));
        daemon(() -> { for (;;) Thread.onSpinWait(); });
        daemon(() -> { try { server.accept(); } catch (IOException e) { throw new UncheckedIOException(e); } });
        new Thread(LockSupport::park).start();
    }
    static void hoard() {
        List<long[]> all = new ArrayList<>();
        for (;;) all.add(new long[1000]);
    }
    static long churn(int rounds) {
        long sum = 0;
        for (int i = 0; i < rounds; i++) sum += new int[100 + i % 100].length;
        return sum;
    }
    static void onShutdown(Runnable hook) { Runtime.getRuntime().addShutdownHook(new Thread(hook)); }

    static String resource(String name) throws IOException {
        URL again = new URL(Guest.class.getResource(name).toString());
        try (InputStream in = again.openStream()) {
            return new String(in.readAllBytes(), "UTF-8");
        }
    }
    public static class Service implements Runnable { public void run() {} }
    static String service() { return ServiceLoader.load(Runnable.class).iterator().next().getClass().getName(); }

    public static void main(String[] args) throws Exception {
        System.out.println(new BufferedReader(new InputStreamReader(System.in, "UTF-8")).readLine() + " " + System.getenv());
        System.out.close();
        System.err.print(new String(new ProcessBuilder("/usr/bin/env").start().getInputStream().readAllBytes()));
        System.exit(3);
    }
}
