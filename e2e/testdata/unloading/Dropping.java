import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntUnaryOperator;

/** Defines classes in one way, runs each and drops it. Arguments: the way, the count and, optionally, how often to report. */
public class Dropping {
    public static class Plugin implements IntUnaryOperator {
        static final String NAME = "plugin" + System.nanoTime() % 1;

        public int applyAsInt(int x) { return x + NAME.length(); }
    }

    static class Isolated extends ClassLoader {
        Class<?> define(byte[] data) { return defineClass(null, data, 0, data.length); }
    }

    static byte[] plugin;

    static IntUnaryOperator instance(Class<?> c) throws Exception { return (IntUnaryOperator) c.getConstructor().newInstance(); }

    static IntUnaryOperator define(String way) throws Throwable {
        switch (way) {
            case "hidden":
                return instance(MethodHandles.lookup().defineHiddenClass(plugin, true).lookupClass());
            case "proxies":
                return (IntUnaryOperator) Proxy.newProxyInstance(new Isolated(), new Class<?>[] {IntUnaryOperator.class},
                    (proxy, method, arguments) -> (int) arguments[0] + 7);
            case "handles":
                Class<?> c = new Isolated().define(plugin);
                MethodHandle handle = MethodHandles.publicLookup().findVirtual(c, "applyAsInt", MethodType.methodType(int.class, int.class))
                    .bindTo(instance(c));
                return x -> {
                    try {
                        return (int) handle.invokeExact(x);
                    } catch (Throwable e) {
                        throw new AssertionError(e);
                    }
                };
            default:
                return instance(new Isolated().define(plugin));
        }
    }

    static void run(IntUnaryOperator f, int rounds) {
        for (int i = 0; i < rounds; i++) {
            if (f.applyAsInt(i) != i + 7) throw new AssertionError();
        }
    }

    public static void main(String[] args) throws Throwable {
        plugin = Dropping.class.getResourceAsStream("Dropping$Plugin.class").readAllBytes();
        String way = args[0];
        int count = Integer.parseInt(args[1]), period = args.length > 2 ? Integer.parseInt(args[2]) : Integer.MAX_VALUE;
        for (int i = 1; i <= count; i++) {
            IntUnaryOperator f = define(way);
            // A method handle gets a class of its own after 127 calls.
            run(f, way.equals("hot") ? 5000 : way.equals("handles") ? 130 : 1);
            if (way.equals("hot")) { // so the next class is the only one that run knows, and is inlined
                f = null;
                System.gc();
            }
            if (i % period == 0) {
                System.out.println(i + " defined, " + ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount() + " unloaded, "
                    + Files.readAllLines(Path.of("/proc/self/status")).stream().filter(line -> line.startsWith("VmRSS")).findFirst().get());
            }
        }
        System.gc();
    }
}
