import java.lang.reflect.Field;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Does the things that newer JDKs have options to forbid. */
public class Restricted {
    static final CountDownLatch finalized = new CountDownLatch(1);

    @Override
    @SuppressWarnings({"deprecation", "removal"})
    protected void finalize() { finalized.countDown(); }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "finalize" -> {
                new Restricted();
                System.gc();
                System.runFinalization();
                System.out.println("finalized=" + finalized.await(Long.parseLong(args[1]), TimeUnit.MILLISECONDS));
            }
            case "load" -> {
                try {
                    System.loadLibrary("absent");
                } catch (UnsatisfiedLinkError | IllegalCallerException e) {
                    System.out.println(e.getClass().getSimpleName());
                }
            }
            default -> {
                Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
                instance.setAccessible(true);
                System.out.println(instance.getType().getMethod("allocateMemory", long.class).invoke(instance.get(null), 0L));
            }
        }
    }
}
