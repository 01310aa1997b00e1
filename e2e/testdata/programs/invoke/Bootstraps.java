import java.io.*;
import java.lang.invoke.*;
import java.lang.reflect.InvocationTargetException;
import java.util.*;
import java.util.function.*;

/** Call sites and dynamic constants that javac never writes, in classes that are put together here. */
public class Bootstraps {
    interface Body { Object run() throws Throwable; }

    static void show(String label, Body body) {
        try {
            System.out.println(label + ": " + Arrays.deepToString(new Object[] {body.run()}));
        } catch (Throwable e) {
            System.out.println(label + " threw " + e + (e.getCause() == null ? "" : " caused by " + e.getCause()));
        }
    }

    static final String LEADING = "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;", TYPE = "Ljava/lang/invoke/MethodType;",
        SITE = ")Ljava/lang/invoke/CallSite;", OBJECT = "Ljava/lang/Object;", STRING = "Ljava/lang/String;";

    /** Writes a class with one method, static Object run(). */
    static class Writer {
        final ByteArrayOutputStream pool = new ByteArrayOutputStream(), bootstraps = new ByteArrayOutputStream(), code = new ByteArrayOutputStream();
        int entries = 1, bootstrapCount;

        static void u2(ByteArrayOutputStream out, int... values) { for (int v : values) { out.write(v >> 8); out.write(v); } }
        int entry(int tag, int... words) { pool.write(tag); u2(pool, words); return entries++; }
        int utf8(String s) { int index = entry(1, s.length()); pool.writeBytes(s.getBytes()); return index; }
        int integer(int n) { return entry(3, n >> 16, n); }
        int type(String name) { return entry(7, utf8(name)); }
        int string(String s) { return entry(8, utf8(s)); }
        int methodType(String descriptor) { return entry(16, utf8(descriptor)); }
        int member(int tag, int owner, String name, String descriptor) { return entry(tag, owner, entry(12, utf8(name), utf8(descriptor))); }
        int handle(int kind, String owner, String name, String descriptor) {
            int member = member(kind <= 4 ? 9 : 10, type(owner), name, descriptor);
            pool.write(15);
            pool.write(kind);
            u2(pool, member);
            return entries++;
        }
        int bootstrap(String owner, String name, String descriptor, int... arguments) {
            u2(bootstraps, handle(6, owner, name, descriptor), arguments.length);
            u2(bootstraps, arguments);
            return bootstrapCount++;
        }
        int constant(String name, String descriptor, int... arguments) {
            return member(17, bootstrap("Bootstraps", "constant", LEADING + "Ljava/lang/Class;[" + OBJECT + ")" + OBJECT, arguments), name, descriptor);
        }
        Writer op(int opcode, int... words) { code.write(opcode); u2(code, words); return this; }
        Writer load(int constant) { return op(0x13, constant); }
        Writer box(String box, String of) { return op(0xb8, member(10, type(box), "valueOf", "(" + of + ")L" + box + ";")); }
        Writer site(String name, int... arguments) {
            return op(0xba, member(18, bootstrap("Bootstraps", "site", LEADING + TYPE + "[" + OBJECT + SITE, arguments), name, "()" + OBJECT), 0);
        }
        Writer lambda(String implemented, String name, String erased, int body, String dynamic) {
            int factory = bootstrap("java/lang/invoke/LambdaMetafactory", "metafactory", LEADING + TYPE + TYPE + "Ljava/lang/invoke/MethodHandle;" + TYPE + SITE,
                methodType(erased), body, methodType(dynamic));
            return op(0xba, member(18, factory, name, "()L" + implemented + ";"), 0);
        }
        Writer concat(String descriptor, int... arguments) {
            int factory = bootstrap("java/lang/invoke/StringConcatFactory", "makeConcatWithConstants", LEADING + TYPE + STRING + "[" + OBJECT + SITE, arguments);
            return op(0xba, member(18, factory, "concat", descriptor), 0);
        }
        Body define() throws IllegalAccessException {
            op(0xb0);
            ByteArrayOutputStream rest = new ByteArrayOutputStream(), file = new ByteArrayOutputStream();
            u2(rest, 0x21, type("Made"), type("java/lang/Object"), 0, 0, 1, 9, utf8("run"), utf8("()" + OBJECT), 1, utf8("Code"), 0, 12 + code.size(), 4, 0, 0, code.size());
            rest.writeBytes(code.toByteArray());
            u2(rest, 0, 0, 1, utf8("BootstrapMethods"), 0, 2 + bootstraps.size(), bootstrapCount);
            u2(file, 0xcafe, 0xbabe, 0, 61, entries);
            for (ByteArrayOutputStream part : List.of(pool, rest, bootstraps)) file.writeBytes(part.toByteArray());
            Class<?> c = MethodHandles.lookup().defineHiddenClassWithClassData(file.toByteArray(), "class data", true,
                MethodHandles.Lookup.ClassOption.NESTMATE).lookupClass();
            return () -> {
                try {
                    return c.getMethod("run").invoke(null);
                } catch (InvocationTargetException e) {
                    throw e.getCause();
                }
            };
        }
    }

    static CallSite site(MethodHandles.Lookup lookup, String name, MethodType type, Object... arguments) {
        Object value = constant(lookup, name, null, arguments);
        return name.equals("mistyped") ? new MutableCallSite(MethodType.methodType(int.class))
            : value == null ? null : new ConstantCallSite(MethodHandles.constant(Object.class, value));
    }

    static Object constant(MethodHandles.Lookup lookup, String name, Class<?> type, Object... arguments) {
        System.out.println("  bootstrap " + name);
        return switch (name) {
            case "exception" -> throw new IllegalStateException("refused");
            case "error" -> throw new AssertionError("refused");
            case "null" -> null;
            case "array" -> new int[] {1, 2};
            case "byte" -> (byte) -3;
            default -> Arrays.deepToString(arguments);
        };
    }

    private static String secret(String s) { return "secret " + s; }
    interface Accidental extends Serializable { int get(); }
    sealed interface Closed permits Only { int get(); }
    record Only(int get) implements Closed {}
    static int one() { return 1; }

    static void twice(String label, Function<Writer, Writer> write) throws IllegalAccessException {
        Body run = write.apply(new Writer()).define();
        for (int i = 0; i < 2; i++) {
            try {
                System.out.println(label + ": " + run.run());
            } catch (Throwable e) {
                System.out.println(label + " threw " + e.getClass().getName() + (i > 0 || e.getCause() == null ? "" : " of " + e.getCause().getClass().getName()));
            }
        }
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Throwable {
        twice("no arguments", w -> w.site("list"));
        twice("one argument", w -> w.site("list", w.integer(-5)));
        twice("all kinds", w -> w.site("list", w.string("s"), w.type("[I"), w.methodType("(J)V"), w.entry(4, 0x3fc0, 0),
            w.handle(2, "java/lang/Integer", "MAX_VALUE", "I"), w.handle(8, "java/lang/Object", "<init>", "()V"), w.constant("byte", "S")));
        twice("null argument", w -> w.site("list", w.constant("null", OBJECT), w.constant("array", "[I")));
        twice("array argument", w -> w.site("list", w.constant("array", "[I")));
        for (String name : List.of("exception", "error", "null", "mistyped")) twice("site " + name, w -> w.site(name));
        for (String name : List.of("exception", "error", "null", "array")) twice("constant " + name, w -> w.load(w.constant(name, STRING)));
        twice("long constant", w -> w.op(0x14, w.constant("byte", "J")).box("java/lang/Long", "J"));
        twice("null as an int", w -> w.load(w.constant("null", "I")).box("java/lang/Integer", "I"));
        twice("circular constant", w -> w.load(w.constant("list", OBJECT, w.entries + 10)));
        twice("class data", w -> w.load(w.member(17, w.bootstrap("java/lang/invoke/MethodHandles", "classData", LEADING + "Ljava/lang/Class;)" + OBJECT), "_", STRING)));
        twice("missing class", w -> w.load(w.methodType("(LMissing;)V")));
        twice("inaccessible class", w -> w.load(w.methodType("(Ljava/lang/AbstractStringBuilder;)V")));
        twice("missing method", w -> w.load(w.handle(6, "Bootstraps", "missing", "()V")));
        twice("private method", w -> w.load(w.handle(5, "java/lang/String", "isLatin1", "()Z")));
        twice("interface as a class", w -> w.load(w.handle(5, "java/util/List", "size", "()I")));

        twice("number as a constant", w -> w.op(0x04).concat("(I)" + STRING, w.string("\1+\2"), w.integer(2)));
        twice("recipe too short", w -> w.op(0x04).concat("(I)" + STRING, w.string("none")));
        twice("only text", w -> w.concat("()" + STRING, w.string("text")));
        twice("lambda of a class", w -> w.lambda("java/lang/Thread", "run", "()V", w.handle(6, "Bootstraps", "one", "()I"), "()V"));
        twice("lambda without a body", w -> w.lambda("java/lang/Runnable", "run", "()V", w.handle(6, "Bootstraps", "missing", "()V"), "()V"));
        twice("lambda that narrows", w -> w.lambda("Bootstraps$Accidental", "get", "()I", w.handle(6, "java/lang/System", "nanoTime", "()J"), "()I"));
        twice("lambda of a sealed interface", w -> w.lambda("Bootstraps$Closed", "get", "()I", w.handle(6, "Bootstraps", "one", "()I"), "()I"));
        Writer w = new Writer();
        Body nestmate = w.lambda("java/util/function/Function", "apply", "(" + OBJECT + ")" + OBJECT,
            w.handle(6, "Bootstraps", "secret", "(" + STRING + ")" + STRING), "(" + STRING + ")" + STRING).define();
        show("lambda in a hidden nestmate", () -> ((Function<String, String>) nestmate.run()).apply("kept"));
        w = new Writer();
        Object accidental = w.lambda("Bootstraps$Accidental", "get", "()I", w.handle(6, "Bootstraps", "one", "()I"), "()I").define().run();
        show("accidentally serializable", () -> { new ObjectOutputStream(new ByteArrayOutputStream()).writeObject(accidental); return "written"; });
    }
}
