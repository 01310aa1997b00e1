// flags: -Xbatch
import java.io.Serializable;
import java.util.*;
import java.util.function.*;

/** Calls, from hot code, the library methods whose common cases machine code does itself, at and beyond their edges. */
public class HotNatives {
    static long sum;

    static void note(long value) { sum = sum * 1000003 + value; }

    static void attempt(Supplier<Object> call) {
        try {
            note(Arrays.deepToString(new Object[] {call.get()}).hashCode());
        } catch (RuntimeException e) {
            note(e.getClass().getName().hashCode());
        }
    }

    static void report(String what, int rounds, Runnable round) {
        sum = 0;
        for (int i = 0; i < rounds; i++) round.run();
        System.out.println(what + " " + sum);
    }

    static void copies() {
        for (int length : new int[] {0, 1, 3, 8, 17, 40}) {
            byte[] bytes = new byte[length];
            long[] longs = new long[length];
            String[] strings = new String[length];
            for (int i = 0; i < length; i++) {
                bytes[i] = (byte) (i * 37 + 1);
                longs[i] = ~i;
                strings[i] = "s" + i;
            }
            attempt(() -> new Object[] {bytes.clone(), longs.clone(), strings.clone(), strings.clone().getClass()});
            for (int to : new int[] {-1, 0, 2, length, length + 9}) {
                attempt(() -> new Object[] {Arrays.copyOf(bytes, to), Arrays.copyOf(longs, to), Arrays.copyOf(strings, to)});
                for (int from : new int[] {-1, 0, 1, length, length + 1}) {
                    attempt(() -> Arrays.copyOfRange(bytes, from, to));
                    attempt(() -> Arrays.copyOfRange(strings, from, to));
                }
            }
        }
        attempt(() -> Arrays.copyOf((int[]) null, 0));
        attempt(() -> new ArrayList<>(List.of(1, 2)).clone());
    }

    static void strings() {
        String text = "the quick brown fox jumps over the lazy d\u00f6g, \u00ff\0 and back again";
        for (int end = 0; end <= text.length(); end += 3) {
            String part = text.substring(0, end);
            note(new String(part.toCharArray()).hashCode());
            for (int from = -1; from <= end + 1; from += 2) {
                for (int c : new int[] {'t', 'g', 0, 0xFF, 0x174, -1}) note(part.indexOf(c, from));
            }
            for (String other : new String[] {text, part, part + "\0", part + "\u0100", part.replace('\u00f6', 'o'), ""}) {
                note(part.compareTo(other));
                note(other.compareTo(part));
            }
            for (int room = end - 1; room <= end + 2; room++) {
                char[] chars = new char[Math.max(room, 0)];
                attempt(() -> {
                    part.getChars(0, part.length(), chars, 1);
                    return chars;
                });
            }
        }
        attempt(() -> text.compareTo(null));
    }

    static class A {}
    static class B extends A implements Serializable {}
    static class C extends B {}
    static class D extends C {}
    static class E extends D {}
    static class F extends E {}
    static class G extends F {}
    static class H extends G {}
    static class I extends H {}

    static void classes() {
        Object[] objects = {null, "", new A(), new G(), new H(), new I(), new int[0], new I[0], new ArrayList<>()};
        Class<?>[] classes = {Object.class, A.class, G.class, H.class, I.class, Serializable.class, Collection.class,
            int.class, int[].class, A[].class, Object[].class};
        for (Class<?> c : classes) {
            note(String.valueOf(c.getSuperclass()).hashCode());
            for (Object o : objects) note(c.isInstance(o) ? 1 : 0);
            for (Class<?> other : classes) note(c.isAssignableFrom(other) ? 1 : 0);
            attempt(() -> c.isAssignableFrom(null));
        }
    }

    static int nest(Object lock, int depth) {
        synchronized (lock) {
            int inner = depth == 0 ? 0 : nest(lock, depth - 1);
            return inner + (Thread.holdsLock(lock) ? 1 : 0);
        }
    }

    static void locks() {
        for (int depth : new int[] {0, 1, 31, 32, 63, 64, 70}) {
            Object lock = new Object();
            note(nest(lock, depth));
            note(Thread.holdsLock(lock) ? 1 : 0);
            int hash = lock.hashCode();
            note(nest(lock, 1));
            note(hash == lock.hashCode() && hash == System.identityHashCode(lock) ? 1 : 0);
        }
    }

    static void remainders() {
        double[] numbers = {0.0, -0.0, 1, -7, 2.5, 1e300, 3e-310, 1e-40, Double.NaN, Double.NEGATIVE_INFINITY};
        for (double x : numbers) {
            for (double y : numbers) {
                note(Double.doubleToLongBits(x % y));
                note(Float.floatToIntBits((float) x % (float) y));
            }
        }
    }

    public static void main(String[] args) {
        report("copies", 80, HotNatives::copies);
        report("strings", 80, HotNatives::strings);
        report("classes", 200, HotNatives::classes);
        report("locks", 700, HotNatives::locks);
        report("remainders", 200, HotNatives::remainders);
    }
}
