import java.io.InputStream;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntSupplier;

/** Two threads make the first call of the same methods at the same moment, in many fresh copies of a class. */
public class FirstCalls {
    public static class Fresh implements IntSupplier {
        static int a() { return 1; }
        static int b() { return a() + 1; }
        int c() { return b() + 1; }
        int d() { return c() + 1; }
        synchronized int e() { return d() + 1; }
        @Override public int getAsInt() { return a() + b() + c() + d() + e(); }
    }

    static final class Copier extends ClassLoader {
        IntSupplier copy(byte[] bytes) throws ReflectiveOperationException {
            return (IntSupplier) defineClass(null, bytes, 0, bytes.length).getConstructor().newInstance();
        }
    }

    public static void main(String[] args) throws Exception {
        IntSupplier[] copies = new IntSupplier[2000];
        try (InputStream in = FirstCalls.class.getResourceAsStream("FirstCalls$Fresh.class")) {
            byte[] bytes = in.readAllBytes();
            for (int i = 0; i < copies.length; i++) copies[i] = new Copier().copy(bytes);
        }
        AtomicIntegerArray arrived = new AtomicIntegerArray(copies.length);
        AtomicInteger sum = new AtomicInteger();
        Runnable caller = () -> {
            for (int i = 0; i < copies.length; i++) {
                arrived.incrementAndGet(i);
                // Bounded, so that a thread that has no processor or has died holds nobody up.
                for (int spin = 0; spin < 20_000 && arrived.get(i) < 2; spin++) Thread.onSpinWait();
                sum.addAndGet(copies[i].getAsInt());
            }
        };
        Thread other = new Thread(caller);
        other.start();
        caller.run();
        other.join();
        System.out.println(sum);
    }
}
