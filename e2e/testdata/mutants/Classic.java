import java.util.ArrayList;
import java.util.List;

/** A subject for mutation that needs nothing newer than the oldest class file version. It touches nothing outside itself. */
public class Classic implements Comparable<Classic>, Cloneable {
    static final int LIMIT = 7;
    static final long BIG = 1L << 40;
    static final String TEXT = "gr\u00fc\u00df \u20ac";
    static double scale = 1.5;

    protected volatile int count;
    private transient long total;
    Classic next;

    interface Shape {
        int SIDES = 4;

        float area(int side) throws IllegalStateException;
    }

    abstract static class Base implements Shape {
        byte tag = 3;

        abstract char letter();

        public float area(int side) { return side * side + tag; }
    }

    static final class Square extends Base {
        char letter() { return 'q'; }

        public float area(int side) { return super.area(side) / SIDES + letter(); }
    }

    Classic(int count, Classic next) {
        this.count = count;
        this.next = next;
    }

    public int compareTo(Classic other) { return count - other.count; }

    synchronized long add(long amount, short times) { return total += amount * times; }

    static int choose(int key) {
        switch (key) {
            case 0: return 5;
            case 1: key += 300;
            case 2: break;
            default:
                switch (key * 100) {
                    case 300: return -1;
                    case 5000: return key << 3;
                }
        }
        return key;
    }

    static long arrays(int n) {
        int[][] grid = new int[n][3];
        long[] longs = {BIG, n};
        byte[] bytes = new byte[n];
        Object[] objects = {TEXT, grid, null};
        double sum = 0;
        for (int i = 0; i < n; i++) {
            grid[i][i % 3] += bytes[i]++ + i;
            longs[i & 1] ^= grid[i][0];
            sum += objects[i % 3] instanceof String ? ((String) objects[0]).length() : scale;
        }
        return longs[0] + longs[1] + (long) sum;
    }

    static int guarded(Classic c, int divisor) {
        int result = 0;
        try {
            synchronized (c) {
                result = c.next.count / divisor;
            }
        } catch (ArithmeticException e) {
            result = -2;
        } catch (NullPointerException e) {
            result = e.getStackTrace()[0].getLineNumber() + String.valueOf(e.getMessage()).length();
        } finally {
            c.count++;
        }
        return result;
    }

    public static long run() {
        List<Classic> all = new ArrayList<Classic>();
        Classic last = null;
        Shape shape = new Square();
        long sum = 0;
        for (int i = 0; i < LIMIT; i++) {
            last = new Classic(choose(i), i > 2 ? last : null);
            all.add(last);
            sum = sum * 31 + guarded(last, i % 3) + last.add(arrays(i), (short) i) + (int) shape.area(i);
        }
        return sum + all.get(1).compareTo(last);
    }
}
