import java.io.*;
import java.lang.annotation.*;
import java.lang.instrument.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;

/** Redefines classes. An edition of a class FooA is FooB or FooC with that name replaced. */
public class Redefining {
    static Instrumentation inst;

    public static void premain(String options, Instrumentation given) { inst = given; }

    static byte[] replace(byte[] bytes, String from, String to) {
        return new String(bytes, StandardCharsets.ISO_8859_1).replace(from, to).getBytes(StandardCharsets.ISO_8859_1);
    }

    static byte[] file(String name) {
        try (InputStream in = ClassLoader.getSystemResourceAsStream(name + ".class")) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static ClassDefinition edition(Class<?> c, char letter) {
        String name = c.getName(), other = name.substring(0, name.length() - 1) + letter;
        return new ClassDefinition(c, replace(file(other), other, name));
    }

    interface Attempt { void run() throws Throwable; }

    static void attempt(String what, Attempt attempt) {
        try {
            attempt.run();
            System.out.println(what + ": done");
        } catch (Throwable e) {
            System.out.println(what + ": " + e);
        }
    }

    public static void main(String[] args) throws Throwable {
        everyWayToCall();
        framesUnderWay();
        spinningLoop();
        refusals();
        annotations();
        library();
    }

    static final MethodHandle HANDLE;
    static {
        try {
            HANDLE = MethodHandles.lookup().findVirtual(PriceA.class, "virtual", MethodType.methodType(int.class));
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static final IntSupplier[] MANY = {new PriceA(), () -> 0, () -> 0, () -> 0, new PriceA() {}};

    static long callAll(PriceA price, IntSupplier reference, Method reflected) throws Throwable {
        long digits = PriceA.fixed(1, 2.0, 3, 4, 5, 6, 7, 8, "9");
        int byTable = 0;
        for (IntSupplier each : MANY) byTable += each.getAsInt();
        int[] results = {price.virtual(), byTable / 2, price.locked(), new PriceA().made, price.lambda().getAsInt(), price.caught(),
            reference.getAsInt(), (int) HANDLE.invokeExact(price), (int) reflected.invoke(price), price.text().length()};
        for (int result : results) digits = 10 * digits + result;
        return digits;
    }

    static void everyWayToCall() throws Throwable {
        PriceA price = new PriceA();
        IntSupplier reference = price::virtual;
        Method reflected = PriceA.class.getDeclaredMethod("virtual");
        for (char letter : "ABCCA".toCharArray()) {
            inst.redefineClasses(edition(PriceA.class, letter));
            Set<Long> seen = new TreeSet<>();
            for (int i = 0; i < Integer.getInteger("calls", 3000); i++) seen.add(callAll(price, reference, reflected));
            System.out.println(letter + " " + seen + ", initialised " + PriceA.initialised);
        }
    }

    static void framesUnderWay() throws Throwable {
        System.out.println(WaiterA.run(() -> attempt("inside", () -> inst.redefineClasses(edition(WaiterA.class, 'B')))));
        System.out.println(WaiterA.run(() -> {}));
    }

    static volatile int rounds;

    static void spinningLoop() throws Exception {
        Thread spinner = new Thread(() -> {
            while (FlagA.get() == 1) rounds++;
        });
        spinner.start();
        while (rounds < 100 * Integer.getInteger("calls", 3000)) Thread.sleep(1);
        inst.redefineClasses(edition(FlagA.class, 'B'));
        spinner.join();
        System.out.println("the loop has ended");
    }

    static void refusals() throws Exception {
        for (char letter : "BCDEFGHI".toCharArray()) {
            attempt("shape " + letter, () -> inst.redefineClasses(edition(FlagA.class, 'A'), edition(ShapeA.class, letter)));
        }
        byte[] own = file("ShapeA"), newer = own.clone(), unverifiable = replace(own, "\u0010\u004d\u00ac", "\u0010\u004d\u00b0");
        newer[7] = 127;
        for (byte[] bytes : List.of(file("FlagA"), Arrays.copyOf(own, 40), new byte[0], newer, unverifiable)) {
            attempt("bytes", () -> inst.redefineClasses(edition(FlagA.class, 'A'), new ClassDefinition(ShapeA.class, bytes)));
        }
        Runnable hidden = () -> {};
        for (Class<?> c : new Class<?>[] {int.class, String[].class, hidden.getClass(), null}) {
            attempt("retransform", () -> inst.retransformClasses(c));
        }
        attempt("initialise", () -> new BrokenA());
        attempt("broken", () -> inst.retransformClasses(BrokenA.class));
        System.out.println("unchanged " + FlagA.get() + " " + new ShapeA().get());
    }

    static void annotations() throws Exception {
        Method before = NotedA.class.getDeclaredMethod("m", int.class);
        for (char letter : "BA".toCharArray()) {
            inst.redefineClasses(edition(NotedA.class, letter));
            Method m = NotedA.class.getDeclaredMethod("m", int.class);
            Field f = NotedA.class.getDeclaredField("f");
            System.out.println(notes(NotedA.class) + notes(m) + notes(m.getParameters()[0]) + notes(f)
                + notes(m.getAnnotatedReturnType()) + f.getGenericType() + " before " + notes(before));
        }
    }

    static String notes(AnnotatedElement element) {
        Note note = element.getAnnotation(Note.class);
        return note == null ? "none " : note.value() + Arrays.toString(note.numbers()) + note.unit() + " ";
    }

    /** Changes a method of the library that the VM may have a version of its own for, and one of Object. */
    static void library() throws Exception {
        ClassFileTransformer changer = new ClassFileTransformer() {
            @Override public byte[] transform(ClassLoader loader, String name, Class<?> again, ProtectionDomain domain, byte[] bytes) {
                if (again == Object.class) return replace(bytes, "\u0001\u0000\u0001@", "\u0001\u0000\u0001#");
                // lload_0, lload_2, lcmp and ifgt, which becomes iflt
                return again == Math.class ? replace(bytes, "\u001e\u0020\u0094\u009d\u0000\u0007", "\u001e\u0020\u0094\u009b\u0000\u0007") : null;
            }
        };
        Object fixed = new Object() { @Override public int hashCode() { return 255; } };
        inst.addTransformer(changer, true);
        for (int round = 0; round < 3; round++) {
            long sum = 0;
            for (int i = 0; i < Integer.getInteger("calls", 3000); i++) sum |= Math.min(1L, 2L + (i & 1) * 2);
            String text = fixed.toString();
            if (round == 1) inst.removeTransformer(changer);
            if (round < 2) inst.retransformClasses(Math.class, Object.class, String.class);
            System.out.println(sum + " " + text.substring(text.length() - 3));
        }
    }
}

class PriceA implements IntSupplier {
    static int initialised = 1;
    int made;
    PriceA() { made = 1; }
    static int fixed(long a, double b, int c, int d, int e, int f, int g, int h, String i) { return 1; }
    int virtual() { return 1; }
    public int getAsInt() { return 1; }
    synchronized int locked() { return 1; }
    IntSupplier lambda() { return () -> 1; }
    int caught() { return 1; }
    String text() { return "" + made; }
}

class PriceB implements IntSupplier {
    static int initialised = 2;
    int made;
    String text() { return "ab".repeat(Math.max(1, made - 9)) + ""; }
    int caught() {
        try {
            return Objects.checkIndex(made, 0);
        } catch (IndexOutOfBoundsException e) {
            return 2;
        }
    }
    IntSupplier lambda() { return () -> 2; }
    synchronized int locked() { long a = 1, b = 1; return Thread.holdsLock(this) ? (int) (a + b) : 0; }
    public int getAsInt() { Object o = new int[2]; return ((int[]) o).length; }
    int virtual() { int a = 1, b = 1, c = a + b; return c; }
    static int fixed(long a, double b, int c, int d, int e, int f, int g, int h, String i) { long sum = a + h - g; return (int) sum * i.length(); }
    PriceB() { made = 2; }
}

class PriceC implements IntSupplier {
    static int initialised = 3;
    int made;
    PriceC() { made = 3; }
    static int fixed(long a, double b, int c, int d, int e, int f, int g, int h, String i) { return c; }
    int virtual() { return 3; }
    public int getAsInt() { return 3; }
    synchronized int locked() { return 3; }
    IntSupplier lambda() { return () -> 3; }
    int caught() { return 3; }
    String text() { return "<" + made + ">"; }
}

class WaiterA {
    static String run(Runnable inside) {
        inside.run();
        return "old frame calls " + callee();
    }
    static String callee() { return "old"; }
}

class WaiterB {
    static String callee() { return "new at line " + new Throwable().getStackTrace()[0].getLineNumber(); }
    static String run(Runnable inside) { return "new frame calls " + callee(); }
}

class FlagA { static int get() { return 1; } }
class FlagB { static int get() { return 2; } }

class ShapeA { int x; int get() { return 77; } }
class ShapeB { int x, y; int get() { return 2; } }
class ShapeC { int x; int get() { return 2; } void more() {} }
class ShapeD { int x; }
class ShapeE { int x; public int get() { return 2; } }
final class ShapeF { int x; int get() { return 2; } }
class ShapeG implements Cloneable { int x; int get() { return 2; } }
class ShapeH { int x; int get() { return 2; } static class Nested {} }
class ShapeI { volatile int x; int get() { return 2; } }

class BrokenA { static int x = Integer.parseInt("x"); }

@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE_USE, ElementType.METHOD, ElementType.FIELD, ElementType.PARAMETER})
@interface Note {
    String value();
    long[] numbers() default {};
    TimeUnit unit() default TimeUnit.DAYS;
}

class NotedA {
    List<String> f;
    @Note("first") int m(int p) { return 1; }
}

@Note(value = "class", numbers = {1, 1L << 40}) class NotedB {
    @Note(value = "field", unit = TimeUnit.HOURS) List<Long> f;
    @Note("second") int m(@Note("parameter") int p) { return "shifts the pool".length(); }
}
