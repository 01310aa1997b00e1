import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;

/** Prints what each of its arguments names, to show the effect of a flag. */
public class Tuned {
    static int traceAt(int depth) { return depth == 0 ? new Throwable().getStackTrace().length : traceAt(depth - 1); }

    static boolean isShared(int n) { return Integer.valueOf(n) == Integer.valueOf(n); }

    static Object observe(String what) throws Exception {
        switch (what) {
            case "processors": return Runtime.getRuntime().availableProcessors();
            case "trace": return traceAt(1998);
            case "arguments": return ManagementFactory.getRuntimeMXBean().getInputArguments();
            case "opened": return Object.class.getModule().isOpen("java.lang", Tuned.class.getModule());
            case "boxes":
                int shared = 0;
                for (int i = 0; i < 20_000; i++) {
                    shared += isShared(i % 1000) ? 1 : 0;
                }
                return shared / 20;
            case "collected":
                WeakReference<Object> weak = new WeakReference<>(new Object());
                System.gc();
                return weak.get() == null;
            case "direct":
                try {
                    return ByteBuffer.allocateDirect(4096).capacity();
                } catch (OutOfMemoryError e) {
                    return "refused";
                }
            case "message":
                try {
                    return System.getProperty("absent").length();
                } catch (NullPointerException e) {
                    return e.getMessage() != null;
                }
            default: throw new IllegalArgumentException(what);
        }
    }

    public static void main(String[] args) throws Exception {
        for (String what : args) {
            System.out.println(what + "=" + observe(what));
        }
    }
}
