import java.lang.ref.WeakReference;

/** Each public method shows one thing that the compiler does or, with "No" in its name, must not do. */
class Optimized {
    static class Point {
        int x, y;
        volatile int shared;
        Object link;

        Point(int x, int y) { this.x = x; this.y = y; }
    }
    interface Shape { int sides(); }
    static class Triangle implements Shape { public int sides() { return 3; } }
    static class Square implements Shape { public int sides() { return 4; } }
    static class Pentagon implements Shape { public int sides() { return 5; } }
    static class Hashed { public int hashCode() { return 0; } }
    static final Object[] HASHED = {new Hashed(), new Hashed() {}, new Hashed() {}, new Hashed() {}, new Hashed() { public int hashCode() { return 1; } }};
    static class Animal { int legs() { return 4; } }
    static class Cat extends Animal {}
    static class Dog extends Animal {}
    static class Cow extends Animal {}

    static final int SCALE = Integer.parseInt("12");
    static final Point ORIGIN = new Point(0, 0);

    static int square(int x) { return x * x; }

    public static int foldArithmetic(int x) { int two = 2; return (x + two * 3) * (two - 1) + SCALE; }
    public static int foldDivisor(int x) { return x / 10; }

    public static int numberValues(int x, int y) { return (x * y + 1) ^ (x * y + 1) >> 3; }
    public static int numberChecks(Object o) { return ((Point) o).x + ((Point) o).y; }

    public static int loadOnce(Point p) { int first = p.x; p.y = 1; return first + p.x + p.y; }
    public static int loadNotPastAlias(Point p, Point q) { int first = p.x; q.x = 1; return first + p.x; }
    public static int loadNotPastVolatile(Point p) { return p.x + p.shared + p.x; }

    public static int inlineStatic(int x) { return square(x) + square(3); }

    public static int devirtualizeOneClass(Shape s) { return s.sides(); }
    public static int devirtualizeTwoClasses(Shape s) { return s.sides(); }
    public static int devirtualizeFiveClasses(Object o) { return o.hashCode(); }
    public static int devirtualizeByHierarchy(Animal a) { return a.legs(); }

    public static int escapeObject(int x, int y) { Point p = new Point(x, y); return p.x - p.y; }
    public static int escapeArray(int x, int y) { int[] pair = {x, y}; return pair[0] - pair[1]; }
    public static int escapeLock(int x) { Point p = new Point(x, 0); synchronized (p) { return p.x; } }
    public static int escapeOnColdPath(int x) { Point p = new Point(x, 0); if (x < 0) ORIGIN.link = p; return p.x; }
    public static int escapeOnRarePath(int x) { Point p = new Point(x, 0); if (x % 8 == 0) ORIGIN.link = p; return x; }
    public static int escapeThroughPhi(int n) { Point p = new Point(0, 1); for (int i = 0; i < n; i++) p = new Point(p.y, p.x + p.y); return p.x; }
    public static int escapeBox(int n) { Integer sum = 0; for (int i = 0; i < n; i++) sum += i; return sum; }

    public static void carryField(Point p, int n) { for (int i = 0; i < n; i++) p.x = p.x * 3 + i; }
    public static void carryNeighbour(int[] a) { for (int i = 1; i < a.length; i++) a[i] = a[i - 1] * 3; }
    public static int unrollConstantCount(int x) { int sum = 0; for (int term : new int[] {x, 2, 3}) sum = sum * x + term; return sum; }
    public static int castToOneClass(Object o) { return ((Shape) o).sides(); }
    public static boolean evenness(int x) { return x % 4 == 0; }
    public static int lockOnce(Point p) { synchronized (p) { p.x++; } synchronized (p) { synchronized (p) { return p.y; } } }
    public static int shareDivision(int x, int y) { return x % y ^ x / y; }

    public static int hoistFields(Point p, int n) { int sum = 0; for (int i = 0; i < n; i++) sum ^= p.x * p.y + i; return sum; }
    public static void hoistNoStoredField(Point p, Point q, int n) { for (int i = 0; i < n; i++) q.x = p.x + i; }
    public static int hoistNoReferent(WeakReference<Point> r, int n) { int i = 0; while (i < n && r.get() != null) i++; return i; }

    public static int rangeOfWholeArray(int[] a) { int sum = 0; for (int i = 0; i < a.length; i++) sum += a[i]; return sum; }
    public static int rangeBeforeLoop(int[] a, int n) { int sum = 0; for (int i = 0; i < n; i++) sum += a[i + 1]; return sum; }

    public static void vectorsIfApart(int[] a, int[] b, int n) { for (int i = 0; i < n; i++) a[i + 1] = b[i] * n; }
    public static float vectorsNotForFloatSum(float[] a) { float sum = 0; for (float x : a) sum += x; return sum; }

    public static int conditionalMove(int x, int y) { return (x > y ? x - y : 7) ^ y; }

    public static int switchTable(int x) {
        switch (x) {
            case 0: return 11;
            case 1: return 7;
            case 2: return 5;
            case 3: return 31;
            case 4: return 2;
            case 5: return 19;
            case 6: return 23;
            case 7: return 3;
            case 8: return 13;
            case 9: return 17;
            default: return 0;
        }
    }

    public static int unrollWithOffset(int[] a, int offset, int n) { int h = 0; for (int i = 0; i < n; i++) h = 7 * h + a[offset + i]; return h; }
    public static int unrollEarlyExit(int[] a, int x) { int i = 0; while (i < a.length && a[i] != x) i++; return i; }

    public static int intrinsicIntegers(int x, int y) { return Integer.bitCount(x) + Integer.numberOfLeadingZeros(y) + Math.min(x, y); }
    public static double intrinsicDoubles(double x) { return Math.floor(Math.sqrt(x)); }

    public static Point barrierOfNewObject(Object o) { Point p = new Point(1, 2); p.link = o; return p; }
    public static void barrierOfNull(Point p) { p.link = null; }
    public static void barrierNotRemoved(Point p, Object o) { p.link = o; }

    static void warm() {
        Point p = new Point(1, 2);
        Shape[] shapes = {new Triangle(), new Square(), new Pentagon()};
        Animal[] animals = {new Cat(), new Dog(), new Cow()};
        for (int i = 0; i < 180; i++) {
            foldArithmetic(i); foldDivisor(i); numberValues(i, i); numberChecks(p);
            loadOnce(p); loadNotPastAlias(p, p); loadNotPastVolatile(p); inlineStatic(i);
            devirtualizeOneClass(shapes[0]); devirtualizeTwoClasses(shapes[i % 2]); devirtualizeByHierarchy(animals[i % 3]);
            devirtualizeFiveClasses(HASHED[i % 5]);
            escapeObject(i, i); escapeArray(i, i); escapeLock(i); escapeOnColdPath(i);
            escapeOnRarePath(i); escapeThroughPhi(20); escapeBox(20);
            carryField(p, 20); carryNeighbour(new int[20]); unrollConstantCount(i); castToOneClass(shapes[0]); shareDivision(i, 7); lockOnce(p);
            hoistFields(p, 20); hoistNoStoredField(p, p, 20); hoistNoReferent(new WeakReference<>(ORIGIN), 20);
            rangeOfWholeArray(new int[10]); rangeBeforeLoop(new int[11], 10);
            vectorsIfApart(new int[41], new int[41], 40); vectorsNotForFloatSum(new float[40]);
            unrollWithOffset(new int[30], 1, 20); unrollEarlyExit(new int[30], i % 2);
            conditionalMove(i % 2, 0); switchTable(i % 11); evenness(i); intrinsicIntegers(i, i); intrinsicDoubles(i);
            barrierOfNewObject(p); barrierOfNull(p); barrierNotRemoved(p, p);
        }
    }
}
