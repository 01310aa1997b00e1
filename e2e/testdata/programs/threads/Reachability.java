import java.lang.invoke.MethodHandles;
import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Every way to make an object registers its finalizer, and the VM itself keeps nothing alive that Java has dropped. */
@SuppressWarnings("deprecation")
public class Reachability {
    static final Semaphore finalized = new Semaphore(0);
    static volatile Object revived;

    static class Mortal implements Cloneable {
        Mortal() {}
        Mortal(int fails) { throw new IllegalStateException(); }
        @Override public Object clone() throws CloneNotSupportedException { return super.clone(); }
        @Override protected void finalize() {
            finalized.release();
            throw new IllegalStateException("is ignored");
        }
    }

    static class Heir extends Mortal {}

    static class Quiet extends Mortal { @Override protected void finalize() {} }

    static class Reviving { @Override protected void finalize() { revived = this; } }

    static void collect() {
        System.gc();
        System.runFinalization();
    }

    static void finalizes(String name, int expected, Callable<?> maker) throws Exception {
        maker.call();
        for (int i = 0; i < 20 && (i == 0 || finalized.availablePermits() < expected); i++, Thread.sleep(i)) collect();
        System.out.println(name + " " + finalized.drainPermits());
    }

    interface Use { void of(Object object) throws Exception; }

    static Reference<Object> used(Use use) throws Exception {
        Object object = new StringBuilder("only here");
        use.of(object);
        return new WeakReference<>(object);
    }

    static void dies(String name, Reference<?> reference) throws Exception {
        for (int i = 0; i < 20 && !reference.refersTo(null); i++, Thread.sleep(i)) System.gc();
        System.out.println(name + " " + reference.refersTo(null));
    }

    static Reference<Thread> ended(Object local) throws InterruptedException {
        Thread thread = new Thread(() -> new ThreadLocal<>().set(local));
        thread.start();
        thread.join();
        return new WeakReference<>(thread);
    }

    static Reference<?>[] revivable(ReferenceQueue<Object> queue) {
        Object object = new Reviving();
        return new Reference<?>[] {new WeakReference<>(object), new PhantomReference<>(object, queue)};
    }

    public static void main(String[] args) throws Exception {
        finalizes("new", 5000, () -> { for (int i = 0; i < 5000; i++) new Heir(); return null; });
        finalizes("clone", 2, () -> new Mortal().clone());
        finalizes("reflection", 20, () -> { var made = Mortal.class.getDeclaredConstructor(); for (int i = 0; i < 20; i++) made.newInstance(); return null; });
        finalizes("reference to constructor", 1, Mortal::new);
        finalizes("handle", 1, () -> {
            try {
                return MethodHandles.lookup().unreflectConstructor(Mortal.class.getDeclaredConstructor()).invoke();
            } catch (Throwable e) {
                throw new AssertionError(e);
            }
        });
        finalizes("failed constructor", 1, () -> { try { return new Mortal(1); } catch (IllegalStateException e) { return null; } });
        finalizes("empty override", 0, Quiet::new);

        dies("waited on", used(object -> { synchronized (object) { object.hashCode(); object.wait(1); } }));
        dies("thread local", used(Reachability::ended));
        dies("thread", ended(""));
        dies("interned", new WeakReference<>(("only" + args.length).intern()));
        dies("captured", used(object -> ((Supplier<Object>) () -> object).get()));
        dies("reflected on", used(object -> Object.class.getMethod("equals", Object.class).invoke(object, object)));
        dies("soft referent of the dead", used(object -> new SoftReference<>(object)));

        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Reference<?>[] references = revivable(queue);
        while (revived == null) collect();
        System.out.println("revived " + references[0].refersTo(null) + " " + references[1].refersTo(null) + " " + queue.poll());
        revived = null;
        dies("phantom", references[1]);
        System.out.println((queue.remove() == references[1]) + " " + revived);

        Semaphore cleaned = new Semaphore(0);
        Cleaner.create().register(new Object(), cleaned::release);
        while (!cleaned.tryAcquire(5, java.util.concurrent.TimeUnit.MILLISECONDS)) System.gc();
        SoftReference<Object> soft = new SoftReference<>(new Object());
        System.gc();
        System.out.println("soft " + soft.refersTo(null));
    }
}
