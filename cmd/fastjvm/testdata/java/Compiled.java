import java.lang.management.*;

/** Has hot methods whose code is dropped for several reasons, and reads the compiler's beans. */
public class Compiled {
    static class Shape { int sides() { return 3; } }

    static class Square extends Shape { int sides() { return 4; } }

    static int twice(int x) { return x + x; }

    static int outer(int x) { return twice(x) ^ 0x5a5a; }

    static int sign(int x) { return x < 0 ? -1 : 1; }

    static int count(Shape s) { return s.sides(); }

    static double mixed(long x, int by, double d) { return Math.fma(d, d, x << by); }

    public static void main(String[] args) throws Exception {
        long sum = 0;
        for (int i = 0; i < 3000; i++) sum += outer(i) + sign(i) + count(new Shape()) + (long) mixed(i, i & 3, 2);
        for (int i = 0; i < 3000; i++) sum += sign(-i);
        sum += count((Shape) Class.forName("Compiled$Square").getDeclaredConstructor().newInstance());
        System.out.println("sum " + sum);
        if (args.length > 0) beans();
    }

    static void beans() {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        System.out.println(compiler == null ? "no compiler" : compiler.getName() + " " + (compiler.getTotalCompilationTime() > 0));
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (!pool.getName().equals("CodeCache")) continue;
            pool.resetPeakUsage();
            MemoryUsage usage = pool.getUsage();
            System.out.println(pool.getMemoryManagerNames()[0] + " " + pool.getType().name() + " " + usage.getMax()
                + " " + (usage.getUsed() > 0) + " " + (pool.getPeakUsage().getUsed() >= usage.getUsed()) + " " + pool.getCollectionUsage());
        }
    }
}
