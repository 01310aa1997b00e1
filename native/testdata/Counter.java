import java.awt.Color;
import java.awt.image.BufferedImage;
import java.util.concurrent.Semaphore;

public class Counter {
    public static void load(String path) { System.load(path); }
    /** Counts in a global of C's. */
    public static native int next();
    public static native long sum(int[] values, String text, int rounds);
    static native int startDestroyer(int pipe);
    public static native void callHotSpot();
    static native void startIdler();
    static native void run(Runnable task);

    static final Semaphore attached = new Semaphore(0);
    static Thread lastAttached;
    static void hasAttached() { lastAttached = Thread.currentThread(); attached.release(); }
    static int twice(int x) { return 2 * x; }
    static int step = 1;

    /** Leaves a thread of C's attached, and asleep. */
    public static void leaveIdler() {
        startIdler();
        attached.acquireUninterruptibly();
    }

    /** Leaves a Java thread asleep, with C's frames among its own. */
    public static void leaveSleeper() {
        Thread sleeper = new Thread(() -> run(() -> {
            attached.release();
            new Semaphore(0).acquireUninterruptibly();
        }));
        sleeper.setDaemon(true);
        sleeper.start();
        attached.acquireUninterruptibly();
    }

    /** Returns once a thread of C's has attached and, by calling DestroyJavaVM, detached again. */
    public static int leaveDestroyer(int pipe) throws InterruptedException {
        int status = startDestroyer(pipe);
        attached.acquire();
        lastAttached.join();
        return status;
    }

    public static int draw() {
        var image = new BufferedImage(4, 4, BufferedImage.TYPE_INT_RGB);
        var g = image.createGraphics();
        g.setColor(Color.BLUE);
        g.drawLine(0, 0, 3, 3);
        return image.getRGB(2, 2) & 0xFFFFFF;
    }
}
