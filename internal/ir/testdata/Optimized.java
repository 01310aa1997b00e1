import java.lang.invoke.*;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;

/** Each public method shows one thing that the optimizer does, or must not do. */
class Optimized {
    static final class Point {
        int x, y;
        volatile int shared;
        int x() { return x; }
        int seven() { return 7; }
    }
    record Range(int low, int high) {}
    interface Shape { int sides(); }
    static class Triangle implements Shape { public int sides() { return 3; } }
    static class Square implements Shape { public int sides() { return 4; } }
    static class Pentagon implements Shape { public int sides() { return 5; } }
    static class Animal { int legs() { return 4; } }
    static class Cat extends Animal {}
    static class Dog extends Animal {}
    static class Cow extends Animal {}

    static final int SCALE = Integer.parseInt("12");
    static final Range RANGE = new Range(3, 10);
    static final Point ORIGIN = new Point();
    static final String WORD = "stable";
    static final IntUnaryOperator TRIPLE = x -> x * 3;
    static final MethodHandle SQUARE;
    static final VarHandle X;
    static {
        try {
            SQUARE = MethodHandles.lookup().findStatic(Optimized.class, "square", MethodType.methodType(int.class, int.class));
            X = MethodHandles.lookup().findVarHandle(Point.class, "x", int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static int square(int x) { return x * x; }
    static boolean isSmall(int x) { return x < 10; }
    static int guarded(int x) { try { return 100 / x; } catch (ArithmeticException e) { return 0; } }

    // Constants.
    public static int foldArithmetic(int x) { int a = 6, b = 7, zero = 0; return (x + zero) * (a * b); }
    public static int foldBranch(int x) { int limit = 3; return limit > 2 ? x : -x; }
    public static long foldDivisors(int x, long y) { return x / 10 + x % 7 + y / 1000; }
    public static int foldStaticFinal(int x) { return x * SCALE; }
    public static int foldRecordFields() { return RANGE.high() - RANGE.low(); }
    public static int foldStable() { return WORD.length(); }
    public static int foldNoMutableField() { return ORIGIN.x; }

    // Checks.
    public static int checkNullOnce(Point p) { return p.x + p.y; }
    public static int checkNoNullAfterTest(Point p) { return p == null ? 0 : p.x; }
    public static int checkNullInFieldLoad(Point p) { return p.x(); }
    public static int checkNullOfUnusedReceiver(Point p) { return p.seven(); }
    public static int checkCastOnce(Object o) { return ((Point) o).x + ((Point) o).y; }
    public static int checkNoCastAfterInstanceof(Object o) { return o instanceof Point ? ((Point) o).x : 0; }
    public static Point checkNothingOfNewObject(int x) { Point p = new Point(); p.x = x; return p; }

    // Paths that have never run.
    public static int exitUntakenBranch(int x) { if (x < 0) throw new IllegalArgumentException(); return x + 1; }
    public static int exitUntakenCases(int x) {
        switch (x) { case 0: return 10; case 1: return 20; case 2: return 30; default: return 0; }
    }

    // Inlining.
    public static int inlineStatic(int x) { return square(x) + 1; }
    public static int inlineTestAsBranch(int x) { return isSmall(x) ? 5 : 6; }
    public static int inlineMonomorphic(Shape s) { return s.sides(); }
    public static int inlineBimorphic(Shape s) { return s.sides(); }
    public static int inlineNoMegamorphic(Shape s) { return s.sides(); }
    public static int inlineNotOverridden(Animal a) { return a.legs(); }
    public static int inlineNoHandlers(int x) { return guarded(x); }
    public static int inlineLambda(IntUnaryOperator f, int x) { return f.applyAsInt(x); }
    public static int inlineConstantLambda(int x) { return TRIPLE.applyAsInt(x); }
    public static int inlineMethodHandle(int x) throws Throwable { return (int) SQUARE.invokeExact(x); }
    public static int inlineVarHandle(Point p) { return (int) X.getVolatile(p); }

    // Intrinsics.
    public static int intrinsicIntegers(int x, int y) { return Math.max(Math.abs(x), Math.min(y, 9)); }
    public static double intrinsicDoubles(double x) { return Math.floor(Math.sqrt(Math.abs(x))) + Math.ceil(x); }
    public static long intrinsicBitCounts(long x) {
        return Long.bitCount(x) + Long.numberOfLeadingZeros(x) + Long.numberOfTrailingZeros(x);
    }
    public static long intrinsicBitMoves(long x) { return Math.multiplyHigh(Long.reverseBytes(Long.rotateRight(x, 5)), x); }
    public static long intrinsicRawBits(double x) { return Double.doubleToRawLongBits(x); }
    public static Class<?> intrinsicGetClass(Object o) { return o.getClass(); }
    public static int intrinsicIdentityHash(Object o) { return System.identityHashCode(o); }
    public static Thread intrinsicCurrentThread() { return Thread.currentThread(); }
    public static boolean intrinsicClassQueries(Object o) { return !Point.class.isArray() && Point.class.isInstance(o); }
    public static boolean intrinsicStringEquals(String s) { return WORD.equals(s); }
    public static boolean intrinsicAtomics(AtomicInteger a) { return a.compareAndSet(a.getAndAdd(2), 0); }

    // Stores to locals.
    public static int storeDead(int x) { int unused = x * x; return x; }
    public static int storeDeadThatMayThrow(int x, int y) { int unused = x / y; return x; }
    public static int storeAbsorbed(int x, int y) { int sum = x + y; int twice = sum * 2; return twice - 1; }
    public static int storeNotAbsorbedPastWrite(Point p) { int old = p.x; p.x = 0; return old; }

    static void warm() throws Throwable {
        Point p = new Point();
        Shape[] shapes = {new Triangle(), new Square(), new Pentagon()};
        Animal[] animals = {new Cat(), new Dog(), new Cow()};
        for (int i = 0; i < 30; i++) {
            Point sometimes = i % 2 == 0 ? p : null;
            foldArithmetic(i); foldBranch(i); foldDivisors(i, i); foldStaticFinal(i);
            foldRecordFields(); foldStable(); foldNoMutableField();
            checkNullOnce(p); checkNoNullAfterTest(sometimes); checkNullInFieldLoad(p); checkNullOfUnusedReceiver(p);
            checkCastOnce(p); checkNoCastAfterInstanceof(sometimes); checkNothingOfNewObject(i);
            exitUntakenBranch(i); exitUntakenCases(i % 2);
            inlineStatic(i); inlineTestAsBranch(i); inlineNoHandlers(i);
            inlineMonomorphic(shapes[0]); inlineBimorphic(shapes[i % 2]); inlineNoMegamorphic(shapes[i % 3]);
            inlineNotOverridden(animals[i % 3]);
            inlineLambda(TRIPLE, i); inlineConstantLambda(i); inlineMethodHandle(i); inlineVarHandle(p);
            intrinsicIntegers(i, i); intrinsicDoubles(i); intrinsicBitCounts(i); intrinsicBitMoves(i); intrinsicRawBits(i);
            intrinsicGetClass(p); intrinsicIdentityHash(p); intrinsicCurrentThread(); intrinsicClassQueries(sometimes);
            intrinsicStringEquals(new String(WORD)); intrinsicAtomics(new AtomicInteger());
            storeDead(i); storeDeadThatMayThrow(i, 1); storeAbsorbed(i, i); storeNotAbsorbedPastWrite(p);
        }
    }
}
