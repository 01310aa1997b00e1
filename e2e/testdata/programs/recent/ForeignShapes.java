// releases: 21+
// preview: 21
// flags: --enable-native-access=ALL-UNNAMED
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.*;
import java.util.*;

/** Calls Java through C's convention and back, with every kind of register and more arguments than there are registers. */
public class ForeignShapes {
    static final Linker LINKER = Linker.nativeLinker();
    static final MemoryLayout[] PRIMITIVES = {JAVA_BOOLEAN, JAVA_BYTE, JAVA_CHAR, JAVA_SHORT, JAVA_INT, JAVA_LONG, JAVA_FLOAT, JAVA_DOUBLE};
    static final MemoryLayout[] STRUCTURES = {
        MemoryLayout.structLayout(JAVA_INT, JAVA_INT),
        MemoryLayout.structLayout(JAVA_LONG, JAVA_LONG),
        MemoryLayout.structLayout(JAVA_DOUBLE, JAVA_DOUBLE),
        MemoryLayout.structLayout(JAVA_DOUBLE, JAVA_LONG),
        MemoryLayout.structLayout(JAVA_LONG, JAVA_FLOAT, JAVA_FLOAT),
        MemoryLayout.structLayout(JAVA_FLOAT, JAVA_FLOAT, JAVA_FLOAT),
        MemoryLayout.structLayout(JAVA_BYTE, JAVA_BYTE, JAVA_BYTE),
        MemoryLayout.structLayout(MemoryLayout.sequenceLayout(5, JAVA_LONG)),
    };
    static final Random random = new Random(7);
    static String received;

    static MethodHandle method(String name, MethodType type) {
        try {
            return MethodHandles.lookup().findStatic(ForeignShapes.class, name, type);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static MethodHandle throughC(MethodHandle target, FunctionDescriptor function) {
        return LINKER.downcallHandle(LINKER.upcallStub(target, function, Arena.global()), function);
    }

    static MethodHandle throughC(String name, FunctionDescriptor function) {
        return throughC(method(name, function.toMethodType()), function);
    }

    static MemoryLayout anyLayout() {
        return random.nextInt(4) == 0 ? STRUCTURES[random.nextInt(STRUCTURES.length)] : PRIMITIVES[random.nextInt(PRIMITIVES.length)];
    }

    static Object anyValue(MemoryLayout layout) {
        MemorySegment bytes = Arena.global().allocate(layout);
        for (long i = 0; i < bytes.byteSize(); i++) {
            bytes.set(JAVA_BYTE, i, (byte) (random.nextInt(256) & ~0x40)); // never a NaN
        }
        if (layout == JAVA_BOOLEAN) return random.nextBoolean();
        if (layout == JAVA_BYTE) return bytes.get(JAVA_BYTE, 0);
        if (layout == JAVA_CHAR) return bytes.get(JAVA_CHAR, 0);
        if (layout == JAVA_SHORT) return bytes.get(JAVA_SHORT, 0);
        if (layout == JAVA_INT) return bytes.get(JAVA_INT, 0);
        if (layout == JAVA_LONG) return bytes.get(JAVA_LONG, 0);
        if (layout == JAVA_FLOAT) return bytes.get(JAVA_FLOAT, 0);
        if (layout == JAVA_DOUBLE) return bytes.get(JAVA_DOUBLE, 0);
        return bytes;
    }

    static String text(Object... values) {
        StringBuilder all = new StringBuilder();
        for (Object value : values) {
            all.append(value instanceof MemorySegment s ? Arrays.toString(s.toArray(JAVA_BYTE)) : value).append(' ');
        }
        return all.toString();
    }

    static Object receive(Object result, Object[] arguments) {
        received = text(arguments);
        return result;
    }

    static boolean arrivesWhole(int count) throws Throwable {
        MemoryLayout[] layouts = new MemoryLayout[count];
        Arrays.setAll(layouts, i -> anyLayout());
        FunctionDescriptor function = FunctionDescriptor.of(anyLayout(), layouts);
        Object result = anyValue(function.returnLayout().get());
        List<Object> arguments = new ArrayList<>(Arrays.stream(layouts).map(ForeignShapes::anyValue).toList());
        String sent = text(arguments.toArray());
        if (result instanceof MemorySegment) arguments.add(0, Arena.global());
        MethodHandle target = method("receive", MethodType.methodType(Object.class, Object.class, Object[].class));
        target = target.bindTo(result).asCollector(Object[].class, count).asType(function.toMethodType());
        return text(throughC(target, function).invokeWithArguments(arguments)).equals(text(result)) && received.equals(sent);
    }

    static double mix(byte a, float b, long c, double d, short e, char f, boolean g, int h, long i, int j,
            double k, double l, double m, double n, double o, double p, float q, double r) {
        return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + (g ? 7 : 0) + 8 * h + 9 * i + 10 * j + k - l + m / n + o * p + 11 * q + 12 * r;
    }

    static byte low(int value) {
        if (value % 5000 == 0) System.gc();
        return (byte) value;
    }

    static float half(float value) { return value / 2; }

    static long depth(long n) throws Throwable { return n == 0 ? 0 : 1 + (long) DEPTH.invokeExact(n - 1); }

    static long safeDepth(long n) {
        try {
            return depth(n);
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }

    static final MethodHandle MIX = throughC("mix", FunctionDescriptor.of(JAVA_DOUBLE, JAVA_BYTE, JAVA_FLOAT, JAVA_LONG, JAVA_DOUBLE,
        JAVA_SHORT, JAVA_CHAR, JAVA_BOOLEAN, JAVA_INT, JAVA_LONG, JAVA_INT,
        JAVA_DOUBLE, JAVA_DOUBLE, JAVA_DOUBLE, JAVA_DOUBLE, JAVA_DOUBLE, JAVA_DOUBLE, JAVA_FLOAT, JAVA_DOUBLE));
    static final MethodHandle LOW = throughC("low", FunctionDescriptor.of(JAVA_BYTE, JAVA_INT));
    static final MethodHandle HALF = throughC("half", FunctionDescriptor.of(JAVA_FLOAT, JAVA_FLOAT));
    static final MethodHandle DEPTH = throughC("safeDepth", FunctionDescriptor.of(JAVA_LONG, JAVA_LONG));

    static double hot(int count) {
        double sum = 0;
        try {
            for (int i = 1; i <= count; i++) {
                int[] kept = {i};
                sum += (double) MIX.invokeExact((byte) i, i / 8f, -7L * i, 0.5, (short) -i, (char) -i, i % 3 == 0, i, 1L << 33, -i,
                    1.0, 2.0, 3.0, 4.0, 5.0, (double) i, 0.25f, -1.5);
                sum += (byte) LOW.invokeExact(i) + (float) HALF.invokeExact((float) i) + kept[0];
            }
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        for (int count = 0; count < 24; count += 3) {
            System.out.println(count + " arguments: " + arrivesWhole(count) + " " + arrivesWhole(count));
        }
        System.out.println(hot(10_000));
        System.out.println(depth(60));
        Thread.ofVirtual().start(() -> System.out.println(hot(300) + " " + safeDepth(5))).join();
    }
}
