// flags: -XX:+UseG1GC -XX:-G1UseAdaptiveIHOP -XX:InitiatingHeapOccupancyPercent=0 -XX:MaxTenuringThreshold=0 -Xmx256m -Xmn2m
import java.lang.invoke.*;
import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.BooleanSupplier;

/** Never calls System.gc(), so it takes concurrent cycles to find what has died in the old space. */
public class Cycles {
    public static class Disposable {}

    static class Finalizable {
        @Override
        @SuppressWarnings({"deprecation", "removal"})
        protected void finalize() { finalized = true; }
    }

    static volatile boolean finalized;
    static volatile Object sink;

    static void allocateUntil(BooleanSupplier isDone) throws InterruptedException {
        while (!isDone.getAsBoolean()) {
            for (int i = 0; i < 1000; i++) sink = new byte[2000];
            Thread.sleep(1);
        }
    }

    static void awaitYoungCollections(int count) throws InterruptedException {
        for (int i = 0; i < count; i++) {
            Reference<Object> young = new WeakReference<>(new Object());
            allocateUntil(() -> young.refersTo(null));
        }
    }

    static Class<?> hiddenClass() throws Exception {
        try (var in = Cycles.class.getResourceAsStream("Cycles$Disposable.class")) {
            return MethodHandles.lookup().defineHiddenClass(in.readAllBytes(), true).lookupClass();
        }
    }

    public static void main(String[] args) throws Exception {
        Object[] old = {new Object(), new Object(), new Finalizable(), hiddenClass()};
        Object kept = hiddenClass().getConstructor().newInstance();
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Reference<Object> weak = new WeakReference<>(old[0]), phantom = new PhantomReference<>(old[1], queue);
        Reference<Object> unused = new WeakReference<>(old[3]), used = new WeakReference<>(kept.getClass());

        // It waits through many collections, and then holds a young object while it waits again.
        SynchronousQueue<String> turns = new SynchronousQueue<>();
        FutureTask<List<String>> waiter = new FutureTask<>(() -> {
            String first = turns.take() + 1, second = turns.take() + 2;
            return List.of(first, second, turns.take() + 3);
        });
        new Thread(waiter).start();
        for (String word : List.of("a", "b", "c")) {
            awaitYoungCollections(5);
            turns.put(word);
        }
        System.out.println(waiter.get());

        Arrays.fill(old, null);
        allocateUntil(() -> weak.refersTo(null) && phantom.refersTo(null) && finalized && unused.refersTo(null));
        System.out.println(queue.remove() == phantom);
        System.out.println(used.get() == kept.getClass());
    }
}
