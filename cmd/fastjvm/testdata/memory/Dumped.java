import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.invoke.*;
import java.lang.management.ManagementFactory;
import java.util.concurrent.*;
import java.util.concurrent.locks.LockSupport;

/** Fills the heap with one of everything, and dumps it to a file: "live" or "all" of it. A library may follow. */
public class Dumped {
    static class Base { int shadowed = 1; long wide = Long.MIN_VALUE + 2; }
    static class Fields extends Base {
        boolean z = true; byte b = -3; char c = 'c'; short s = -300; int shadowed = 70_000; float f = 1.5f; double d = -2.25;
        String text = "some text"; Object none; Class<?> type = Base.class;
    }
    static class Arrays {
        boolean[] z = {true, false}; char[] c = {'a', 'z'}; short[] s = {-1, 258}; float[] f = {1.5f, 2.5f}; double[] d = {};
        byte[] b = new byte[3_000_001]; int[] i = new int[700_001]; long[] j = new long[300_001]; Object[] l = new Object[200_001];
        { b[0] = 1; b[3_000_000] = 2; i[0] = 3; i[700_000] = 65_540; j[0] = 5; j[300_000] = 1L << 40; l[0] = "first"; l[200_000] = "last"; }
    }
    static class Node { Node next; }
    static class Garbage { }
    static class InOuterFrame { }
    static class InInnerFrame { }
    static class InVirtualThread { }
    static class InC { }
    static class OfPlugin { }
    static class OfClassValue { }

    /** Only its loader is held, which holds the class, which holds its field. */
    public static class Plugin { public static Object kept; }
    static class PluginLoader extends ClassLoader {
        PluginLoader() throws Exception {
            super(null);
            byte[] file = getSystemResourceAsStream("Dumped$Plugin.class").readAllBytes();
            defineClass(null, file, 0, file.length).getField("kept").set(null, new OfPlugin());
        }
    }

    static Fields fields = new Fields();
    static Arrays arrays = new Arrays();
    static Node list;
    static Object loader, valued;
    static long counter = 1L << 33;
    static double ratio = 0.5;
    /** It refers to the object that has the static fields. */
    static VarHandle handle;
    static volatile Object escaped;

    public static void main(String[] args) throws Exception {
        HotSpotDiagnosticMXBean bean = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        handle = MethodHandles.lookup().findStaticVarHandle(Dumped.class, "counter", long.class);
        loader = new PluginLoader();
        if (args.length > 2) {
            System.load(args[2]);
            keepInC(new InC());
        }
        valued = keepInClassValue();
        for (int i = 0; i < 5000; i++) {
            Node node = new Node();
            node.next = list;
            list = node;
        }
        parkInHotCode();
        parkVirtualThreads();
        System.gc();
        Thread littering = new Thread(() -> { escaped = new Garbage(); escaped = null; });
        littering.start();
        littering.join();
        bean.dumpHeap(args[0], args[1].equals("live"));
    }

    static native void keepInC(Object object);

    static Object keepInClassValue() {
        ClassValue<Object> value = new ClassValue<>() {
            protected Object computeValue(Class<?> type) { return new OfClassValue(); }
        };
        value.get(Base.class);
        return value;
    }

    private static final int WARM = 20_000;
    private static volatile int iteration;
    private static Thread[] permitted;

    static void parkInHotCode() throws Exception {
        Thread hot = new Thread(() -> { for (int i = 0; ; i++) outer(i); }, "hot");
        hot.setDaemon(true);
        permitted = new Thread[] {hot, new Thread()};
        hot.start();
        while (iteration < WARM) {
            Thread.yield();
        }
        awaitParked(hot);
    }

    static void outer(int i) {
        Object local = escaped = new InOuterFrame();
        inner(i);
        escaped = local;
    }

    static void inner(int i) {
        Object local = escaped = new InInnerFrame();
        escaped = null;
        iteration = i;
        LockSupport.unpark(permitted[i / WARM]); // a branch never taken would leave machine code
        LockSupport.park();
        escaped = local;
    }

    /** There are so many that most give up their carriers. */
    static void parkVirtualThreads() throws Exception {
        if (Runtime.version().feature() < 21) {
            return;
        }
        for (int i = 0; i < 400; i++) {
            awaitParked((Thread) Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, (Runnable) Dumped::virtual));
        }
    }

    static void virtual() {
        Object local = new InVirtualThread();
        LockSupport.park();
        escaped = local;
    }

    static void awaitParked(Thread thread) {
        while (thread.getState() != Thread.State.WAITING) {
            Thread.yield();
        }
    }
}
