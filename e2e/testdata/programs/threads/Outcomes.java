import java.io.InputStream;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/**
 * Two threads race on many fresh states, and no outcome may be one that JLS §12.4.2 or §17 forbids.
 * The counts go to standard error. An argument multiplies the number of rounds.
 */
public class Outcomes {
    abstract static class State {
        int a, b;
        abstract void first() throws Exception;
        abstract void second() throws Exception;
        String outcome() { return a + " " + b; }
    }

    static class StoreBuffering extends State {
        volatile int x, y;
        void first() { x = 1; a = y; }
        void second() { y = 1; b = x; }
    }

    static class LoadBuffering extends State {
        volatile int x, y;
        void first() { a = x; y = 1; }
        void second() { b = y; x = 1; }
    }

    /** The read before the flag invites the engine to use its value again after it. */
    static class MessagePassing extends State {
        int data, early;
        volatile int ready;
        void first() { data = 1; ready = 1; }
        void second() { early = data; a = ready; b = data; }
    }

    static class WideVolatile extends State {
        volatile long x;
        void first() { x = -1; }
        void second() { long seen = x; a = (int) seen; b = (int) (seen >> 32); }
    }

    static class WordTearing extends State {
        final byte[] bytes = new byte[2];
        void first() { bytes[0] = 1; }
        void second() { bytes[1] = 1; }
        String outcome() { return bytes[0] + " " + bytes[1]; }
    }

    static class FinalFields extends State {
        static class Box {
            final int number;
            final int[] array;
            Box(int n) { number = n; array = new int[] {n}; }
        }
        Box box;
        void first() { box = new Box(1); }
        void second() {
            Box seen = box;
            a = seen == null ? -1 : seen.number;
            b = seen == null ? -1 : seen.array[0];
        }
    }

    static class FirstHash extends State {
        void first() { a = hashCode(); }
        void second() { b = hashCode(); }
        String outcome() { return (a == hashCode()) + " " + (b == hashCode()); }
    }

    /** One thread's hash inflates the other's thin lock, while collections move the object and deflate its monitor. */
    static class Inflation extends State {
        static int made;
        final boolean collects = ++made % 1500 == 0;
        int count;
        void first() {
            synchronized (this) {
                int before = count;
                synchronized (this) { if (collects) System.gc(); }
                count = before + 1;
            }
            a = hashCode();
        }
        void second() {
            b = hashCode();
            synchronized (this) { count++; }
        }
        synchronized String outcome() { return count + " " + (a == hashCode()) + " " + (b == hashCode()); }
    }

    /** A lost notification hangs. */
    static class Handoff extends State {
        synchronized void first() throws InterruptedException { while (b == 0) wait(); a = b; }
        synchronized void second() { b = 1; notify(); }
    }

    public static class Lazy implements IntSupplier {
        public static class Holder {
            static int runs, value;
            static {
                runs++;
                Thread.yield();
                value = 10;
            }
        }
        @Override public int getAsInt() { return Holder.value + Holder.runs; }
    }

    public static class Failing implements IntSupplier {
        public static class Holder {
            static int value = 1;
            static {
                Thread.yield();
                if (value == 1) throw new IllegalStateException();
            }
        }
        @Override public int getAsInt() {
            try {
                return Holder.value;
            } catch (ExceptionInInitializerError e) {
                return -1;
            } catch (NoClassDefFoundError e) {
                return -2;
            }
        }
    }

    /** Both threads load, link and initialise a fresh copy of a Holder. */
    static class Initialization extends State {
        final IntSupplier copy;
        Initialization(String name) {
            try {
                copy = (IntSupplier) new Copier().loadClass(name).getConstructor().newInstance();
            } catch (ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
        }
        void first() { a = copy.getAsInt(); }
        void second() { b = copy.getAsInt(); }
    }

    static class Copier extends ClassLoader {
        static final Map<String, byte[]> FILES = new java.util.concurrent.ConcurrentHashMap<>();
        Copier() { super(null); }
        @Override protected Class<?> findClass(String name) {
            byte[] file = FILES.computeIfAbsent(name, Copier::read);
            return defineClass(name, file, 0, file.length);
        }
        static byte[] read(String name) {
            try (InputStream in = Outcomes.class.getResourceAsStream(name + ".class")) {
                return in.readAllBytes();
            } catch (java.io.IOException e) {
                throw new AssertionError(e);
            }
        }
    }

    static int scale;

    /** The threads meet before each stride, or one would run ahead and nothing would race. */
    static void act(State[] states, int stride, AtomicIntegerArray reached, int actor) {
        try {
            for (int i = 0; i < states.length; i++) {
                if (i % stride == 0) {
                    reached.set(actor, i + 1);
                    for (int spins = 0; reached.get(1 - actor) <= i; spins++) if (spins > 2000) Thread.yield();
                }
                if (actor == 0) states[i].first();
                else states[i].second();
            }
        } catch (Throwable e) {
            e.printStackTrace(System.out);
            System.exit(1);
        }
    }

    static void race(String name, int rounds, Supplier<State> fresh, String... allowed) throws InterruptedException {
        Map<String, Integer> counts = new TreeMap<>();
        for (int batch = 0; batch < scale; batch++) {
            State[] states = new State[rounds];
            for (int i = 0; i < rounds; i++) states[i] = fresh.get();
            AtomicIntegerArray reached = new AtomicIntegerArray(2);
            int stride = Math.max(1, rounds / 100);
            Thread other = new Thread(() -> act(states, stride, reached, 1));
            other.start();
            act(states, stride, reached, 0);
            other.join();
            for (State state : states) counts.merge(state.outcome(), 1, Integer::sum);
        }
        System.err.println(name + ": " + counts);
        counts.keySet().removeAll(Set.of(allowed));
        System.out.println(name + ": forbidden " + counts);
    }

    public static void main(String[] args) throws InterruptedException {
        scale = args.length == 0 ? 1 : Integer.parseInt(args[0]);
        race("store buffering", 3000, StoreBuffering::new, "0 1", "1 0", "1 1");
        race("load buffering", 3000, LoadBuffering::new, "0 0", "0 1", "1 0");
        race("message passing", 3000, MessagePassing::new, "0 0", "0 1", "1 1");
        race("wide volatile", 3000, WideVolatile::new, "0 0", "-1 -1");
        race("word tearing", 3000, WordTearing::new, "1 1");
        race("final fields", 3000, FinalFields::new, "-1 -1", "1 1");
        race("first hash", 3000, FirstHash::new, "true true");
        race("inflation", 3000, Inflation::new, "2 true true");
        race("handoff", 1000, Handoff::new, "1 1");
        race("initialisation", 50, () -> new Initialization("Outcomes$Lazy"), "11 11");
        race("failed initialisation", 50, () -> new Initialization("Outcomes$Failing"), "-1 -2", "-2 -1");
    }
}
