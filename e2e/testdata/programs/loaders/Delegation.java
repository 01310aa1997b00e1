import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.util.Collections;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Loaders that define their own copy of a class: constraints between them, loading in parallel, and their modules. */
public class Delegation {
    static final class ChildFirst extends ClassLoader {
        static { registerAsParallelCapable(); }

        final Set<String> own = new HashSet<>();

        ChildFirst(String... names) {
            super("child", Delegation.class.getClassLoader());
            for (String name : names) own.add("Delegation$" + name);
        }

        @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!own.contains(name)) return super.loadClass(name, resolve);
            synchronized (getClassLoadingLock(name)) {
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : define(name);
            }
        }

        Class<?> define(String name) throws ClassNotFoundException {
            try (InputStream in = Delegation.class.getResourceAsStream(name + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }

        Object make(String name) throws Exception { return loadClass("Delegation$" + name).getConstructor().newInstance(); }
    }

    public static class Token {}
    public interface Taker { void take(Token token); }
    public static class Api {
        public static Token field;
        public static Token get() { return new Token(); }
        public void take(Token token) {}
        static Object internal() { return "reached"; }
    }

    public static class Calls implements Callable<Object> { public Object call() { new Token(); return Api.get(); } }
    public static class LoadsLater implements Callable<Object> { public Object call() { Api.get(); return new Token(); } }
    public static class Reads implements Callable<Object> { public Object call() { new Token(); return Api.field; } }
    public static class Pries implements Callable<Object> { public Object call() { return Api.internal(); } }
    public static class Overrides extends Api { @Override public void take(Token token) {} }
    public static class Implements implements Taker { @Override public void take(Token token) {} }

    static void show(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (Exception | LinkageError e) {
            System.out.println(e.toString().replaceAll(" @\\p{XDigit}+", ""));
        }
    }

    static ModuleLayer layer(ClassLoader loader, String name, String onlyPackage) {
        ModuleReference module = new ModuleReference(ModuleDescriptor.newModule(name).packages(Set.of(onlyPackage)).build(), null) {
            @Override public ModuleReader open() { throw new UnsupportedOperationException(); }
        };
        ModuleFinder finder = new ModuleFinder() {
            @Override public Optional<ModuleReference> find(String wanted) { return Optional.of(module).filter(m -> wanted.equals(name)); }
            @Override public Set<ModuleReference> findAll() { return Set.of(module); }
        };
        ModuleLayer boot = ModuleLayer.boot();
        return boot.defineModules(boot.configuration().resolve(finder, ModuleFinder.of(), Set.of(name)), any -> loader);
    }

    static int classesSeenInParallel() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(4);
        Set<Class<?>> seen = new HashSet<>();
        for (int round = 0; round < 20; round++) {
            ChildFirst loader = new ChildFirst("Token", "Api", "Calls");
            Callable<Object> task = () -> ((Callable<?>) loader.make("Calls")).call();
            for (var token : pool.invokeAll(Collections.nCopies(4, task))) seen.add(token.get().getClass());
        }
        pool.shutdown();
        return seen.size();
    }

    public static void main(String[] args) throws Exception {
        new Token();
        for (String name : "Calls LoadsLater Reads Pries".split(" ")) {
            show(() -> ((Callable<?>) new ChildFirst("Token", name).make(name)).call());
        }
        ChildFirst loader = new ChildFirst("Token", "Overrides", "Implements");
        loader.make("Token");
        show(() -> loader.make("Overrides").getClass());
        show(() -> loader.make("Implements").getClass());
        show(() -> loader.define("Delegation$Token"));
        show(Delegation::classesSeenInParallel);

        show(() -> layer(loader, "first", "one"));
        show(() -> layer(loader, "first", "two"));
        show(() -> layer(loader, "first", "one"));
        show(() -> layer(loader, "second", "one"));
        show(() -> layer(loader, "second", "java.own"));
        show(() -> layer(new ChildFirst(), "first", "one"));
    }
}
