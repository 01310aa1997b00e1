import java.io.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;

/** Every kind of lambda body and of conversion, and what a lambda's class looks like. */
public class Lambdas {
    interface Body { Object run() throws Throwable; }

    static void show(String label, Body body) {
        try {
            System.out.println(label + ": " + Arrays.deepToString(new Object[] {body.run()}));
        } catch (Throwable e) {
            System.out.println(label + " threw " + e + (e.getCause() == null ? "" : " caused by " + e.getCause()));
        }
    }

    interface Marker {}
    interface General<T> { T apply(T t); }
    interface Specific { String apply(String s); }
    interface Both extends General<String>, Specific {}
    interface Saved extends Serializable { Object get(); }
    interface Eager {
        Object TRACE = trace();
        static Object trace() { System.out.println("Eager initialised"); return null; }
        int run();
        default Supplier<String> later() { return () -> "later " + run() + hidden(); }
        private String hidden() { return "!"; }
    }
    interface ToChar { char get(); }
    static class Parent implements Serializable { String who() { return "parent"; } }
    interface Greets { default String greet() { return "hello"; } }
    static class Child extends Parent implements Greets {
        private Child() {}
        @Override String who() { return "child"; }
        private String secret() { return "secret"; }
        Supplier<String> parent() { return super::who; }
    }
    static class Late { static { System.out.println("Late initialised"); } static int get() { return 1; } }

    static long asLong(long n) { return n; }
    static float asFloat(float n) { return n; }
    static double asDouble(double n) { return n; }
    static String kind(Object o) { return o.getClass().getSimpleName(); }
    @SuppressWarnings("unchecked") static <T> T anything() { return (T) held; }
    static Object held;

    static Runnable constant() { return () -> {}; }
    static IntSupplier capturing(int n) { return () -> n; }

    static Object copy(Object o) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) { out.writeObject(o); }
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    static String serialForm(Object lambda) throws Exception {
        Method m = lambda.getClass().getDeclaredMethod("writeReplace");
        m.setAccessible(true);
        return m.invoke(lambda).toString();
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    public static void main(String[] args) throws Exception {
        boolean z = true; byte b = -1; char c = 'c'; short s = -2; int i = 3; long j = 1L << 40; float f = 1.5f; double d = -0.0; int[] array = {7};
        BiFunction<Long, Double, String> everything = (x, y) -> "" + z + b + c + s + i + j + f + d + array[0] + x + y;
        show("captures", () -> everything.apply(8L, 9.0));
        show("identity", () -> List.of(constant() == constant(), capturing(1) == capturing(1), capturing(1).getClass() == capturing(2).getClass()));
        show("widening", () -> List.of(((IntToLongFunction) Lambdas::asLong).applyAsLong(-1), ((IntToDoubleFunction) Lambdas::asFloat).applyAsDouble(1 << 24 | 1),
            ((LongToDoubleFunction) Lambdas::asFloat).applyAsDouble(Long.MAX_VALUE), ((LongToDoubleFunction) Lambdas::asDouble).applyAsDouble(5),
            ((IntToDoubleFunction) Lambdas::asDouble).applyAsDouble(6), ((IntToDoubleFunction) Lambdas::asLong).applyAsDouble(7)));
        show("boxing", () -> List.of(((IntFunction<String>) Lambdas::kind).apply(1), ((DoubleFunction<String>) Lambdas::kind).apply(1),
            kind(((Function<String, Comparable<?>>) String::isEmpty).apply("")), kind(((BiFunction<String, Integer, Object>) String::charAt).apply("a", 0))));
        show("unboxing", () -> List.of(((Function<Character, Long>) Lambdas::asLong).apply('a'), ((Function<Byte, Double>) Lambdas::asDouble).apply(b),
            ((ToLongFunction<String>) Integer::valueOf).applyAsLong("-4"), ((Predicate<String>) Boolean::valueOf).test("true")));
        show("unboxing null", () -> ((Function<Integer, Long>) Lambdas::asLong).apply(null));
        held = 2.5;
        show("generic result as a number", () -> ((IntSupplier) Lambdas::<Integer>anything).getAsInt());
        show("generic result as a char", () -> ((ToChar) Lambdas::<Character>anything).get());
        show("generic result unchecked", () -> ((Supplier) (Supplier<String>) Lambdas::anything).get());
        show("wrong argument", () -> ((Function) (Function<String, String>) Lambdas::kind).apply(1));
        show("result dropped", () -> { ((LongConsumer) Lambdas::asLong).accept(1); ((Runnable) Object::new).run(); return "done"; });

        Child child = ((Supplier<Child>) Child::new).get();
        show("receivers", () -> List.of(((Function<Parent, String>) Parent::who).apply(child), ((Supplier<String>) child::secret).get(),
            child.parent().get(), ((Supplier<String>) child::greet).get(), ((Function<Greets, String>) Greets::greet).apply(child),
            ((Function<List<?>, String>) List::toString).apply(List.of(1)), ((Function<Greets, Class<?>>) Greets::getClass).apply(child)));
        show("null receiver", () -> ((Function<Parent, String>) Parent::who).apply(null));
        show("arrays", () -> ((UnaryOperator<int[]>) int[]::clone).apply(((IntFunction<int[]>) int[]::new).apply(2)));
        show("varargs", () -> ((BiFunction<String, String, List<String>>) Arrays::asList).apply("a", "b"));
        IntSupplier late = Late::get;
        show("body's class is initialised by the call", late::getAsInt);
        Eager eager = () -> 5;
        show("in an interface", () -> eager.later().get());
        Both both = t -> t + "!";
        show("bridges", () -> ((General<String>) both).apply("g") + ((Specific) both).apply("s"));
        show("markers", () -> ((Runnable & Marker & Serializable) () -> {}).getClass().getInterfaces());
        show("trace", () -> ((Supplier<Object>) Throwable::new).get() instanceof Throwable t ? t.getStackTrace()[0].getClassName() : null);

        Class<?> k = capturing(1).getClass();
        show("class", () -> List.of(k.getName().matches("Lambdas\\$\\$Lambda(\\$\\d+)?/0x\\p{XDigit}+"), k.isHidden(), k.isSynthetic(), k.getModifiers(),
            k.getNestHost(), k.getProtectionDomain() == Lambdas.class.getProtectionDomain(), k.getClassLoader() == Lambdas.class.getClassLoader()));
        for (Class<?> each : List.of(k, constant().getClass())) {
            show("members", () -> new Object[] {Arrays.stream(each.getDeclaredFields()).map(m -> m.getModifiers() + m.getName()).toList(),
                Arrays.stream(each.getDeclaredMethods()).map(Method::getName).toList(), each.getDeclaredConstructors()[0].getParameterTypes()});
        }
        for (Saved saved : List.<Saved>of(() -> "" + j + c + f + array[0], child::who, child::secret, child::greet, ArrayList::new, Lambdas::anything)) {
            show("serial form", () -> serialForm(saved).replaceAll("lambda\\$main\\$\\w+\\$\\d+", "lambda"));
            show("  copy", () -> ((Saved) copy(saved)).get());
        }
        show("comparator", () -> ((Comparator<String>) copy(Comparator.comparing((Function<CharSequence, Integer> & Serializable) CharSequence::length))).compare("a", "bb"));
        show("not serializable", () -> { try { return copy(constant()); } catch (NotSerializableException e) { return "refused"; } });

        MethodHandle body = MethodHandles.lookup().findStatic(Lambdas.class, "asLong", MethodType.methodType(long.class, long.class));
        show("the factory itself", () -> ((LongSupplier) LambdaMetafactory.metafactory(MethodHandles.lookup(), "getAsLong",
            MethodType.methodType(LongSupplier.class, long.class), MethodType.methodType(long.class), body, MethodType.methodType(long.class))
            .getTarget().invokeExact(12L)).getAsLong());
    }
}
