import java.lang.management.ManagementFactory;
import java.lang.module.ModuleDescriptor;
import java.util.*;
import java.util.stream.*;

/** Prints what a start from the cache could get wrong. With "seeds", it prints what must differ from run to run. */
public class Cached {
    static String describe(Module m) {
        ModuleDescriptor d = m.getDescriptor();
        Stream<String> read = ModuleLayer.boot().modules().stream().filter(m::canRead).map(Module::getName);
        Stream<String> exported = m.getPackages().stream().filter(m::isExported);
        Stream<String> requires = d.requires().stream().map(r -> r.name() + r.modifiers().contains(ModuleDescriptor.Requires.Modifier.TRANSITIVE));
        String loader = m.getClassLoader() == null ? "boot" : m.getClassLoader().getName();
        return d.toNameAndVersion() + " " + loader + " " + Stream.of(read, exported, requires).map(s -> s.sorted().toList().hashCode()).toList();
    }

    public static void main(String[] args) throws Exception {
        if (args.length > 0 && args[0].equals("seeds")) {
            // Spread evenly over the table, so that nearly every salt starts at another element.
            System.out.println(Set.of(IntStream.range(0, 500).map(i -> 2 * i).boxed().toArray()));
            System.out.println(new Random().nextLong());
            return;
        }
        System.out.println(new Object().hashCode() + " " + System.identityHashCode(Cached.class));
        Thread thread = new Thread(() -> System.out.println(new Object().hashCode()));
        thread.start();
        thread.join();
        System.out.println(thread.getId() + " " + ManagementFactory.getThreadMXBean().getTotalStartedThreadCount());
        ModuleLayer.boot().modules().stream().map(Cached::describe).sorted().forEach(System.out::println);
        ClassLoader app = ClassLoader.getSystemClassLoader(), platform = app.getParent();
        System.out.println(app.isRegisteredAsParallelCapable() + " " + platform.isRegisteredAsParallelCapable());
        System.out.println((platform == ClassLoader.getPlatformClassLoader()) + " " + (Cached.class.getModule() == app.getUnnamedModule()));
        System.out.println((Object.class.getModule().getName() == "java.base") + " " + (int[].class.getModule() == Object.class.getModule()));
        System.out.println(java.sql.Date.class.getModule() + " " + ModuleLayer.boot().parents().equals(List.of(ModuleLayer.empty())));
        System.out.println(ServiceLoader.load(java.util.spi.ToolProvider.class).stream().map(p -> p.get().name()).sorted().toList());
        System.out.println(Object.class.getResource("Object.class") + " " + (Integer.valueOf(200) == Integer.valueOf(200)));
        Set<String> set = new HashSet<>(Set.of("a"));
        System.out.println(set.remove("a") + " " + List.of().equals(new ArrayList<>()));
        try {
            Class.forName("jdk.internal.misc.VM").getMethod("isBooted").invoke(null);
            System.out.println("open");
        } catch (IllegalAccessException e) {
            System.out.println("closed");
        }
        System.out.println(System.getProperties() + " " + System.getenv("SECRET") + " " + Arrays.toString(args));
        System.out.println(Runtime.getRuntime().availableProcessors() + " " + Runtime.getRuntime().maxMemory() + " " + Locale.getDefault());
    }
}
