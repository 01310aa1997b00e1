import java.io.*;
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

/** Calling, constructing and annotating through reflection, proxies and serialization. */
public class Members {
    interface Body { Object run() throws Throwable; }

    static void show(String label, Body body) {
        try {
            System.out.println(label + ": " + Arrays.deepToString(new Object[] {body.run()}));
        } catch (Throwable e) {
            System.out.println(label + " threw " + e + (e.getCause() == null ? "" : " caused by " + e.getCause()));
        }
    }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Rich { long big() default 1L << 40; double half() default 0.5; float[] some() default {1.5f}; Class<?> kind() default int[].class; }
    @Retention(RetentionPolicy.RUNTIME) @Target(ElementType.TYPE_USE)
    @interface Use { String value(); }

    interface Named { default String name() { return "default"; } static int twice(int n) { return 2 * n; } }
    abstract static class Base implements Named { abstract byte narrow(); private String secret() { return "base"; } }
    static class Derived extends @Use("super") Base {
        @Rich(big = 7) volatile List<@Use("element") String> list;
        byte narrow() { return -1; }
        String secret() { return "derived"; }
        @Rich static @Use("result") String all(boolean z, byte b, char c, short s, int i, long j, float f, double d, @Rich Object... rest)
                throws IOException, IllegalStateException {
            return "" + z + b + c + s + i + j + f + d + rest.length;
        }
        static void fail() { throw new Error("from the target"); }
    }
    static class Faulty { Faulty(long n) { throw new ArithmeticException("n=" + n); } }
    static class Broken { static int n = 1 / Integer.parseInt("0"); static void touch() {} }
    record Pair(@Rich(half = 2) @Use("component") int left, String right) implements Serializable { Pair {} }
    static class Plain { int inherited = 1; }
    static class Saved extends Plain implements Serializable { final long[] data = {1, 2}; transient int lost = 3; Thread.State state = Thread.State.NEW; }
    static class Overloads {
        Overloads() {} Overloads(int a) {} Overloads(long a) {} Overloads(float a) {} Overloads(double a) {} Overloads(byte a) {} Overloads(char a) {}
        void zork() {} void zork(int a) {} void zork(long a) {} void blip() {}
    }

    static Object copy(Object o) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) { out.writeObject(o); }
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    static String use(AnnotatedType type) { return type.getAnnotation(Use.class).value(); }

    static String kindOfFailure(Body body) {
        try {
            return "returned " + body.run();
        } catch (Throwable e) {
            while (e.getCause() != null) e = e.getCause();
            return e.getClass().getName();
        }
    }

    public static void main(String[] args) throws Exception {
        Method all = Derived.class.getDeclaredMethod("all", boolean.class, byte.class, char.class, short.class, int.class, long.class,
            float.class, double.class, Object[].class);
        Method narrow = Base.class.getDeclaredMethod("narrow");
        show("described", all::toGenericString);
        show("widened", () -> all.invoke("ignored", true, (byte) -1, 'c', (byte) -2, 'A', -3, 4L, 5.5f, new String[2]));
        show("mismatch", () -> Named.class.getMethod("twice", int.class).invoke(null, 1L));
        show("null for a primitive", () -> kindOfFailure(() -> { try { return Named.class.getMethod("twice", int.class).invoke(null, (Object) null); }
            catch (IllegalArgumentException e) { return "refused"; } }));
        show("too few", () -> kindOfFailure(() -> all.invoke(null)));
        show("wrong receiver", () -> kindOfFailure(() -> narrow.invoke("x")));
        show("no receiver", () -> kindOfFailure(() -> narrow.invoke(null)));
        show("virtual", () -> narrow.invoke(new Derived()));
        show("private", () -> Base.class.getDeclaredMethod("secret").invoke(new Derived()));
        show("default", () -> Named.class.getMethod("name").invoke(new Derived()));
        show("on an array", () -> Object.class.getMethod("getClass").invoke(new int[0]));
        show("target throws", () -> Derived.class.getDeclaredMethod("fail").invoke(null));
        show("initialiser throws", () -> Broken.class.getDeclaredMethod("touch").invoke(null));
        show("constructor throws", () -> Faulty.class.getDeclaredConstructor(long.class).newInstance('a'));
        show("abstract", () -> kindOfFailure(() -> Base.class.getDeclaredConstructor().newInstance()));
        show("caller", () -> java.lang.invoke.MethodHandles.class.getMethod("lookup").invoke(null));
        int total = 0;
        for (int i = 0; i < 40; i++) total += (byte) narrow.invoke(Derived.class.getDeclaredConstructor().newInstance());
        System.out.println("often: " + total);

        Field list = Derived.class.getDeclaredField("list");
        show("field", () -> list.toGenericString() + " " + list.getAnnotation(Rich.class).big() + " "
            + use(((AnnotatedParameterizedType) list.getAnnotatedType()).getAnnotatedActualTypeArguments()[0]));
        Rich rich = all.getAnnotation(Rich.class);
        show("defaults", () -> new Object[] {rich.big(), rich.half(), rich.some(), rich.kind(), rich.equals(all.getParameterAnnotations()[8][0])});
        show("type annotations", () -> List.of(use(all.getAnnotatedReturnType()), use(Derived.class.getAnnotatedSuperclass())));
        show("no parameter names", () -> all.getParameters()[8]);
        show("parameter names", () -> Pair.class.getDeclaredConstructors()[0].getParameters()[1].getName());
        RecordComponent left = Pair.class.getRecordComponents()[0];
        show("component", () -> left.getAnnotation(Rich.class).half() + " " + use(left.getAnnotatedType()));
        show("record field", () -> { Field f = Pair.class.getDeclaredField("left"); f.setAccessible(true); f.setInt(new Pair(1, ""), 2); return 0; });
        show("order of constructors", () -> Arrays.stream(Overloads.class.getDeclaredConstructors()).map(Constructor::getParameterTypes).toArray());

        Named proxy = (Named) Proxy.newProxyInstance(Members.class.getClassLoader(), new Class<?>[] {Named.class, Comparable.class},
            (self, m, a) -> m.isDefault() ? "proxied " + InvocationHandler.invokeDefault(self, m, a) : m.getName().length());
        show("proxy", () -> proxy.name() + " " + proxy.hashCode() + " " + Proxy.isProxyClass(proxy.getClass()));
        show("serialized record", () -> copy(new Pair(4, "four")));
        Saved saved = new Saved();
        saved.inherited = 9;
        Saved back = (Saved) copy(saved);
        show("serialized", () -> new Object[] {back.inherited, back.data, back.lost, back.state});
        show("serial version", () -> ObjectStreamClass.lookup(Saved.class).getSerialVersionUID());
    }
}
