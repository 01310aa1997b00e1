import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.nio.*;
import java.util.*;

/** Method handles of each kind, their combinators and failures, variable handles and call sites. */
public class Handles {
    interface Body { Object run() throws Throwable; }

    static void show(String label, Body body) {
        try {
            System.out.println(label + ": " + Arrays.deepToString(new Object[] {body.run()}));
        } catch (Throwable e) {
            System.out.println(label + " threw " + e + (e.getCause() == null ? "" : " caused by " + e.getCause()));
        }
    }

    interface Named { default String name() { return "default"; } static int twice(int n) { return 2 * n; } private String own() { return "own"; } }
    abstract static class Base implements Named { String who() { return "base"; } abstract void missing(); final int fixed() { return 1; } }
    static class Derived extends Base {
        static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
        static String shared = "shared";
        final short constant = 3;
        double real;
        @Override String who() { return "derived"; }
        @Override void missing() {}
    }
    static class Late { static long value = 4; static { System.out.println("Late initialised"); } }

    static String all(boolean z, byte b, char c, short s, int i, long j, float f, double d) { return "" + z + b + c + s + i + j + f + d; }
    static int step(int total, int i) { return total + i; }
    static String caller() { return new Throwable().getStackTrace()[1].getClassName(); }

    static void fails(String label, Body body) {
        try {
            System.out.println(label + " gave " + body.run());
        } catch (Throwable e) {
            System.out.println(label + ": " + e.getClass().getName() + (e.getCause() == null ? "" : " of " + e.getCause().getClass().getName()));
        }
    }

    public static void main(String[] args) throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodType text = methodType(String.class);
        Derived derived = new Derived();
        for (MethodHandle h : List.of(lookup.findVirtual(Base.class, "who", text), lookup.findVirtual(Named.class, "name", text),
                lookup.findVirtual(Base.class, "name", text), lookup.findVirtual(Named.class, "own", text),
                lookup.findVirtual(Named.class, "getClass", methodType(Class.class)), lookup.findVirtual(Base.class, "fixed", methodType(int.class)),
                Derived.LOOKUP.findSpecial(Base.class, "who", text, Derived.class), Derived.LOOKUP.findSpecial(Base.class, "name", text, Derived.class),
                lookup.unreflect(Named.class.getMethod("name")), lookup.findGetter(Derived.class, "constant", short.class),
                lookup.unreflectGetter(Derived.class.getDeclaredField("real")))) {
            show(Derived.LOOKUP.revealDirect(h).toString(), () -> h.invoke(derived));
        }
        show("interface static", () -> (int) lookup.findStatic(Named.class, "twice", methodType(int.class, int.class)).invokeExact(4));
        show("constructor", () -> lookup.unreflectConstructor(StringBuilder.class.getConstructor(String.class)).invoke("built"));
        show("array clone", () -> MethodHandles.publicLookup().findVirtual(int[].class, "clone", methodType(Object.class)).invoke(new int[] {1}));
        show("public lookup", () -> MethodHandles.publicLookup().findVirtual(String.class, "length", methodType(int.class)).invoke("abc"));
        show("setters", () -> { lookup.findSetter(Derived.class, "real", double.class).invoke(derived, 2);
            lookup.findStaticSetter(Derived.class, "shared", String.class).invoke("set"); return derived.real + Derived.shared; });
        MethodHandle late = lookup.findStaticGetter(Late.class, "value", long.class);
        System.out.println("found Late.value");
        show("initialises", () -> (long) late.invokeExact());
        show("caller sensitive", () -> lookup.findStatic(Class.class, "forName", methodType(Class.class, String.class)).invoke("Handles$Base"));
        show("hidden frames", () -> lookup.findStatic(Handles.class, "caller", text).invoke());

        MethodHandle all = lookup.findStatic(Handles.class, "all",
            methodType(String.class, boolean.class, byte.class, char.class, short.class, int.class, long.class, float.class, double.class));
        MethodHandle step = lookup.findStatic(Handles.class, "step", methodType(int.class, int.class, int.class));
        show("every type", () -> (String) all.invokeExact(true, (byte) -1, 'c', (short) -2, 3, 4L, 5f, 6.0));
        show("narrowed", () -> MethodHandles.explicitCastArguments(all, methodType(String.class, Collections.nCopies(8, long.class)))
            .invoke(3, 255, 65, 65535, 1L << 32, 1, 2, 3));
        show("loop", () -> MethodHandles.countedLoop(MethodHandles.constant(int.class, 300), MethodHandles.constant(int.class, 0), step).invoke());
        show("catch", () -> MethodHandles.catchException(lookup.findStatic(Integer.class, "parseInt", methodType(int.class, String.class)),
            NumberFormatException.class, MethodHandles.dropArguments(MethodHandles.constant(int.class, -1), 0, Exception.class)).invoke("x"));
        show("invoker", () -> MethodHandles.exactInvoker(step.type()).invoke(step, 1, 2));
        show("handle of invoke", () -> lookup.findVirtual(MethodHandle.class, "invoke", step.type()).invoke(step, 3, 4));
        show("wrong type", () -> { try { return (long) step.invokeExact(1, 2); } catch (WrongMethodTypeException e) { return "refused"; } });
        fails("null handle", () -> ((MethodHandle) null).invoke());
        show("reflectively", () -> MethodHandle.class.getMethod("invokeExact", Object[].class).invoke(step, (Object) new Object[0]));
        show("access mode reflectively", () -> {
            try {
                return VarHandle.class.getMethod("set", Object[].class).invoke(lookup.findVarHandle(Derived.class, "real", double.class), (Object) null);
            } catch (java.lang.reflect.InvocationTargetException e) {
                return Runtime.version().feature() >= 25 ? e.getCause() instanceof UnsupportedOperationException : e.getCause() instanceof UnsatisfiedLinkError;
            }
        });

        show("no such method", () -> lookup.findVirtual(Base.class, "absent", text));
        fails("no such field", () -> lookup.findGetter(Base.class, "absent", int.class));
        show("not static", () -> lookup.findStatic(Base.class, "who", text));
        show("not virtual", () -> lookup.findVirtual(Handles.class, "caller", text));
        fails("not a static field", () -> lookup.findStaticGetter(Derived.class, "real", double.class));
        fails("final field", () -> lookup.findSetter(Derived.class, "constant", short.class));
        fails("private", () -> lookup.findVirtual(String.class, "isLatin1", methodType(boolean.class)));
        fails("not public", () -> MethodHandles.publicLookup().findVirtual(String.class, "isLatin1", methodType(boolean.class)));
        fails("abstract special", () -> Derived.LOOKUP.findSpecial(Base.class, "missing", methodType(void.class), Derived.class));
        fails("abstract class", () -> lookup.findConstructor(Base.class, methodType(void.class)).invoke());
        fails("wrong receiver", () -> MethodHandles.explicitCastArguments(lookup.findVirtual(Named.class, "name", text),
            methodType(String.class, Object.class)).invoke(""));

        VarHandle shared = lookup.findStaticVarHandle(Derived.class, "shared", String.class), real = lookup.findVarHandle(Derived.class, "real", double.class);
        show("static variable", () -> shared.compareAndExchange("set", "swapped") + " " + shared.getAcquire());
        show("instance variable", () -> real.getAndAdd(derived, 1) + " " + real.toMethodHandle(VarHandle.AccessMode.GET).invoke(derived));
        show("view", () -> MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN).get(new byte[] {0, 0, 0, 1, 2}, 1));
        fails("unsupported mode", () -> shared.getAndAdd("x"));

        for (CallSite site : List.of(new MutableCallSite(methodType(int.class)), new VolatileCallSite(methodType(int.class)))) {
            MethodHandle invoker = site.dynamicInvoker();
            int total = 0;
            for (int i = 0; i < 300; i++) {
                if (i % 100 == 0) site.setTarget(MethodHandles.constant(int.class, i));
                total += (int) invoker.invokeExact();
            }
            System.out.println("retargeted: " + total);
        }
    }
}
