import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.concurrent.Callable;
import java.util.concurrent.SynchronousQueue;
import java.util.function.IntUnaryOperator;

/** What keeps a class loaded, and that it goes once nothing does. */
public class Unloading {
    public static class Plugin implements IntUnaryOperator {
        static final int[] TABLE = {3, 5};

        public int applyAsInt(int x) { return x + TABLE[x & 1]; }

        public static int twice(int x) { return 2 * x; }

        public static Object failure() { return new IllegalStateException(); }

        public static Object frame() { return StackWalker.getInstance().walk(frames -> frames.findFirst().get()); }

        public static Object lambda() { return (IntUnaryOperator) x -> x + 7; }

        public static Object during(Callable<?> work) throws Exception { return work.call(); }
    }

    static class Isolated extends ClassLoader {
        Isolated(ClassLoader parent) { super(parent); }

        Class<?> plugin() throws Exception {
            byte[] data = bytes();
            return defineClass("Unloading$Plugin", data, 0, data.length);
        }
    }

    static class Delegating extends ClassLoader {
        ClassLoader once;

        Delegating(ClassLoader once) {
            super(null);
            this.once = once;
        }

        protected Class<?> findClass(String name) throws ClassNotFoundException {
            ClassLoader other = once;
            once = null;
            return other.loadClass(name);
        }
    }

    static class Reviver {
        static final SynchronousQueue<Object> REVIVED = new SynchronousQueue<>();
        Object kept;

        @SuppressWarnings("deprecation")
        protected void finalize() throws InterruptedException { REVIVED.put(kept); }
    }

    interface Step<T> { Object on(T value) throws Throwable; }

    static Reference<Class<?>> watched;
    static Object held;

    static byte[] bytes() throws Exception {
        try (InputStream in = Unloading.class.getResourceAsStream("Unloading$Plugin.class")) {
            return in.readAllBytes();
        }
    }

    static Class<?> watch(Class<?> c) {
        watched = new WeakReference<>(c);
        return c;
    }

    static Class<?> fresh() throws Exception { return watch(new Isolated(null).plugin()); }

    static Class<?> hidden(MethodHandles.Lookup.ClassOption... options) throws Exception {
        return watch(MethodHandles.lookup().defineHiddenClass(bytes(), true, options).lookupClass());
    }

    static IntUnaryOperator instance(Class<?> c) throws Exception { return (IntUnaryOperator) c.getConstructor().newInstance(); }

    static boolean loaded() {
        System.gc();
        return watched.get() != null;
    }

    /** A class is kept while one of its methods is being compiled. */
    static boolean staysLoaded() throws InterruptedException {
        for (int tries = 0; tries < 500 && loaded(); tries++) Thread.sleep(10);
        return watched.get() != null;
    }

    static void hold(Callable<Class<?>> source, Step<Class<?>> make) throws Throwable { held = make.on(source.call()); }

    static String use(Step<Object> use) throws Throwable { return String.valueOf(use.on(held)); }

    static void check(String what, Callable<Class<?>> source, Step<Class<?>> make, Step<Object> use) throws Throwable {
        hold(source, make);
        boolean kept = loaded();
        instance(new Isolated(null).plugin()).applyAsInt(1); // would reuse memory that was freed too soon
        String result = use(use);
        held = null;
        System.out.println(what + ": kept " + kept + ", gives " + result + ", then kept " + staysLoaded());
    }

    static int sum(IntUnaryOperator f) {
        int sum = 0;
        for (int i = 0; i < 6000; i++) sum += f.applyAsInt(i);
        return sum;
    }

    static int sumOfFresh() throws Exception { return sum(instance(fresh())); }

    static void dropFinalizable() throws Exception { new Reviver().kept = instance(fresh()); }

    public static void main(String[] args) throws Throwable {
        Step<Object> apply = f -> ((IntUnaryOperator) f).applyAsInt(1);
        check("mirror", Unloading::fresh, c -> c, c -> apply.on(instance((Class<?>) c)));
        check("loader", Unloading::fresh, Class::getClassLoader, l -> ((ClassLoader) l).loadClass("Unloading$Plugin"));
        check("instance", Unloading::fresh, Unloading::instance, apply);
        check("array", Unloading::fresh, c -> Array.newInstance(c, 0, 0), Object::getClass);
        check("lambda", Unloading::fresh, c -> c.getMethod("lambda").invoke(null), apply);
        check("throwable", Unloading::fresh, c -> c.getMethod("failure").invoke(null), e -> ((Throwable) e).getStackTrace()[0].getMethodName());
        check("stack frame", Unloading::fresh, c -> c.getMethod("frame").invoke(null), f -> ((StackWalker.StackFrame) f).getMethodName());
        check("method handle", Unloading::fresh, c -> MethodHandles.publicLookup().unreflect(c.getMethod("twice", int.class)),
            h -> (int) ((MethodHandle) h).invokeExact(21));
        check("initiating loader", Unloading::fresh, c -> {
            ClassLoader other = new Delegating(c.getClassLoader());
            Class.forName(c.getName(), false, other);
            return other;
        }, l -> Class.forName("Unloading$Plugin", true, (ClassLoader) l));
        check("hidden instance", Unloading::hidden, Unloading::instance, apply);
        check("hidden array", Unloading::hidden, c -> Array.newInstance(c, 1), Array::getLength);
        check("strong hidden", () -> hidden(MethodHandles.Lookup.ClassOption.STRONG), c -> null, nothing -> nothing);

        Callable<Boolean> collect = Unloading::loaded;
        MethodType type = MethodType.methodType(Object.class, Callable.class);
        System.out.println("running: kept " + MethodHandles.publicLookup().findStatic(fresh(), "during", type).invoke(collect));

        long before = ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount();
        for (int i = 0; i < 4; i++) System.out.println("hot: " + sumOfFresh() + ", then kept " + staysLoaded());
        System.out.println("counted: " + (ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount() - before >= 4));

        dropFinalizable();
        System.gc();
        System.out.println("revived: " + apply.on(Reviver.REVIVED.take()));
    }
}
