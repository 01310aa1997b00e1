import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Callable;

/** Overriding across packages, conflicting defaults and old class files. Class a_X runs as a.X, and a_NowX in place of a_WasX. */
public class Selection {
    static final class Repackaging extends ClassLoader {
        final int version;

        Repackaging(int version) {
            super("repackaging", null);
            this.version = version;
        }

        @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
            String file = name.replaceAll("Selection\\.(.)\\.", "Selection\\$$1_").replace("_Was", "_Now") + ".class";
            try (InputStream in = Selection.class.getResourceAsStream(file)) {
                byte[] bytes = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1).replace("_Now", "_Was")
                    .replaceAll("Selection\\$(.)_", "Selection/$1/").getBytes(StandardCharsets.ISO_8859_1);
                bytes[7] = (byte) version;
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    public static class a_WasTop { String name() { return "top"; } }
    public static class a_NowTop { public String name() { return "top"; } }
    public static class b_Narrowing extends a_WasTop {
        String name() { return "narrowing"; }
        public String own() { return name(); }
    }
    public static class a_Bottom extends b_Narrowing implements Callable<String> {
        public String name() { return "bottom"; }
        public String call() { return String.join(" ", ((a_WasTop) this).name(), own()); }
    }

    public interface a_Left { default String side() { return "left"; } }
    public interface a_WasRight {}
    public interface a_NowRight { default String side() { return "right"; } }
    public interface a_WasSilent {}
    public interface a_NowSilent { String side(); }
    public static class a_Both implements a_Left, a_WasRight, a_WasSilent {}
    public static class a_ByClass implements Callable<String> { public String call() { return new a_Both().side(); } }
    public static class a_ByInterface implements Callable<String> { public String call() { return ((a_Left) new a_Both()).side(); } }

    public static class a_WasClosed {}
    public static sealed class a_NowClosed {}
    public static final class a_Permitted extends a_NowClosed {}
    public static class a_Intruder extends a_WasClosed implements Callable<String> {
        public String call() { return "sealed " + a_WasClosed.class.isSealed(); }
    }

    public static class b_WasGuarded {}
    public static sealed class b_NowGuarded {}
    public static final class b_Heir extends b_NowGuarded {}
    static class a_Stranger extends b_WasGuarded {}

    public static class a_WasFull { public static String[] names; }
    public static class a_NowFull {}
    public static class a_Reader implements Callable<Object> { public Object call() { return a_WasFull.names; } }

    public static class b_WasOpen {}
    abstract static class b_NowOpen {}
    public static class a_Outsider extends b_WasOpen {}

    static void show(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (Exception | LinkageError e) {
            System.out.println(e.toString().replaceAll(" @\\p{XDigit}+", ""));
        }
    }

    static void run(String name, int version) {
        show(() -> ((Callable<?>) new Repackaging(version).loadClass("Selection.a." + name).getConstructor().newInstance()).call());
    }

    public static void main(String[] args) throws Throwable {
        for (String name : "Bottom ByClass ByInterface Intruder Outsider Stranger Reader".split(" ")) run(name, 61);
        run("Intruder", 60);
        run("Bottom", 51);
        run("Bottom", 50);

        // Its loader, and so its module, is not that of the class that it extends.
        show(() -> new ClassLoader("foreign", Selection.class.getClassLoader()) {
            Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
        }.define(Selection.class.getResourceAsStream("Selection$b_Heir.class").readAllBytes()));

        var length = MethodHandles.lookup().findVirtual(CharSequence.class, "length", MethodType.methodType(int.class));
        try {
            System.out.println((int) length.invokeExact((CharSequence) null));
        } catch (NullPointerException e) {
            System.out.println(e);
        }
    }
}
