import java.io.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.zip.*;

/** Uses up what its arguments name, catches the error, and goes on. Run it only under small limits. */
public class Exhausted {
    interface Attempt { void run() throws Throwable; }

    static class Own extends RuntimeException {}
    static class Late { static int value = 7; }
    static class Bottomless { static int value = descend(); }

    static Object[] hoard;

    public static void main(String[] args) throws Throwable {
        for (String what : args) {
            System.out.println(what + ": " + outcome(() -> Exhausted.class.getDeclaredMethod(what).invoke(null)));
        }
    }

    static String outcome(Attempt attempt) {
        try {
            attempt.run();
            return "ok";
        } catch (Throwable e) {
            hoard = null;
            while (e.getCause() != null) e = e.getCause();
            return e.getClass().getSimpleName();
        }
    }

    static int descend() { return descend() + 1; }
    static void reflect() throws Exception {
        try {
            Exhausted.class.getDeclaredMethod("reflect").invoke(null);
        } catch (InvocationTargetException e) {
            throw (Error) e.getCause();
        }
    }
    static void wrap() throws Exception { Exhausted.class.getDeclaredMethod("wrap").invoke(null); }
    static void wrapHandle() throws Throwable {
        if (wrapping == null) wrapping = MethodHandles.lookup().findStatic(Exhausted.class, "wrapHandle", MethodType.methodType(void.class));
        try {
            wrapping.invokeExact();
        } catch (Throwable e) {
            throw new RuntimeException(null, e);
        }
    }
    /** The error's own class is first initialised with no stack to spare, which fails for good. */
    static void wrapInitializer() {
        try {
            wrapInitializer();
        } catch (Throwable e) {
            throw new ExceptionInInitializerError(e);
        }
    }
    static MethodHandle self, wrapping;
    static void handle() throws Throwable {
        if (self == null) self = MethodHandles.lookup().findStatic(Exhausted.class, "handle", MethodType.methodType(void.class));
        self.invokeExact();
    }
    static void initializer() { Bottomless.value++; }
    static void loader() throws Exception {
        Class.forName("Absent", false, new ClassLoader() {
            @Override public Class<?> loadClass(String name) throws ClassNotFoundException { return Class.forName(name, false, this); }
        });
    }
    static void walker() { StackWalker.getInstance().walk(frames -> { walker(); return null; }); }
    static void record() {
        record Chain(Object next) {}
        List<Object> list = new ArrayList<>();
        list.add(new Chain(list));
        list.toString();
    }
    static void concat() { new Object() { @Override public String toString() { return "" + this + 1; } }.toString(); }

    static void fill() {
        for (int size = 1 << 18; size > 0; ) {
            try {
                Object[] link = new Object[size];
                link[0] = hoard;
                hoard = link;
            } catch (OutOfMemoryError e) {
                size /= 8;
            }
        }
    }
    static void loading() { fill(); Late.value++; }
    static void linking() { fill(); Runnable r = () -> {}; hoard[0] = "a" + r; }
    static void throwing() { fill(); hoard[-1] = null; }
    static void catching() {
        try {
            try {
                fill();
                hoard[0] = new long[99];
            } catch (Own e) {
                throw new AssertionError();
            }
        } catch (OutOfMemoryError e) {
            hoard = null;
        }
    }
    static class Unrelated extends RuntimeException {}
    static void passing() {
        RuntimeException ready = new IllegalStateException();
        try {
            fill();
            throw ready;
        } catch (Unrelated e) {
            throw new AssertionError();
        } finally {
            hoard = null;
        }
    }
    static void starting() { Thread t = new Thread(); fill(); t.start(); hoard[0] = new long[99]; }
    static void array() { hoard = new Object[Integer.MAX_VALUE]; }
    static void matrix() { hoard = new long[1 << 30][1 << 30]; }
    static void direct() {
        for (List<ByteBuffer> all = new ArrayList<>(); ; ) all.add(ByteBuffer.allocateDirect(1 << 20));
    }

    static void descriptors() throws Exception {
        File file = new File(System.getProperty("java.home"), "release");
        List<Callable<Closeable>> kinds = List.of(() -> new FileInputStream(file), () -> FileChannel.open(file.toPath()), Selector::open,
            SocketChannel::open, () -> Files.newDirectoryStream(file.toPath().getParent()), () -> FileSystems.getDefault().newWatchService(),
            () -> new ProcessBuilder("true").inheritIO().start().onExit().get().getInputStream());
        for (var kind : kinds) kind.call().close();
        List<Closeable> open = new ArrayList<>();
        outcome(() -> { while (open.size() < 1000) open.add(kinds.get(0).call()); });
        for (var kind : kinds) System.out.print(outcome(kind::call) + " ");
        for (Closeable c : open) c.close();
        for (var kind : kinds) kind.call().close();
    }

    /** Opens the named pipes 0 to 59, half for reading and half for writing, and only then their other ends. */
    static void fifos() throws Exception {
        List<FutureTask<Integer>> tasks = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            int n = i;
            tasks.add(new FutureTask<>(() -> useFifo(n, n % 2 == 0)));
            new Thread(tasks.get(i)).start();
        }
        Thread.sleep(300);
        if (new File("/proc/self/task").list().length > 30 || tasks.stream().anyMatch(FutureTask::isDone)) throw new AssertionError();
        for (int i = 0; i < tasks.size(); i++) {
            if (useFifo(i, i % 2 != 0) != i || tasks.get(i).get() != i) throw new AssertionError();
        }
    }
    static final Semaphore readerIsOpen = new Semaphore(0);
    static int useFifo(int n, boolean reads) throws Exception {
        if (reads) {
            try (var in = new FileInputStream("" + n)) {
                readerIsOpen.release();
                return in.read();
            }
        }
        try (var out = Files.newOutputStream(Path.of("" + n))) {
            readerIsOpen.acquire();
            out.write(n);
            return n;
        }
    }

    /** Loads a class whose entry inflates to far more than the heap holds. */
    static void bomb() throws Exception {
        try (var jar = new ZipOutputStream(new FileOutputStream("bomb.jar"))) {
            jar.setLevel(1);
            jar.putNextEntry(new ZipEntry("Bomb.class"));
            byte[] zeros = new byte[1 << 16];
            for (int i = 0; i < 1 << 9; i++) jar.write(zeros);
        }
        new java.net.URLClassLoader(new java.net.URL[] {new File("bomb.jar").toURI().toURL()}).loadClass("Bomb");
    }

    /** Each thread waits for a pipe. A third are given a byte, a third interrupted, and the rest have the pipe closed. */
    static void threads() throws Exception {
        String[] outcomes = new String[150];
        Pipe[] pipes = new Pipe[outcomes.length];
        Thread[] threads = new Thread[outcomes.length];
        for (int i = 0; i < threads.length; i++) {
            int n = i;
            pipes[i] = Pipe.open();
            threads[i] = new Thread(() -> outcomes[n] = outcome(() -> pipes[n].source().read(ByteBuffer.allocate(1))));
            threads[i].start();
        }
        for (Thread thread : threads) {
            while (Arrays.stream(thread.getStackTrace()).noneMatch(frame -> frame.getMethodName().equals("read0"))) Thread.sleep(1);
        }
        Thread.sleep(100);
        if (new File("/proc/self/task").list().length > threads.length / 2) throw new AssertionError();
        for (int i = 0; i < threads.length; i++) {
            switch (i % 3) {
                case 0 -> pipes[i].sink().write(ByteBuffer.allocate(1));
                case 1 -> threads[i].interrupt();
                default -> pipes[i].source().close();
            }
            threads[i].join();
            if (!outcomes[i].equals(outcomes[i % 3])) throw new AssertionError();
        }
        System.out.println(Arrays.asList(outcomes).subList(0, 3));
    }
}
