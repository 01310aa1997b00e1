// flags: -Xbatch
import java.util.function.IntBinaryOperator;

/** Loops that compiled code does several iterations of at a time: every count of leftovers, early exits, and limits at the ends of the ints. */
public class UnrolledLoops {
    static final int[] DATA = new int[200];

    static int up(int from, int to) {
        int sum = 0;
        for (int i = from; i < to; i++) sum = sum * 31 + i;
        return sum;
    }

    static int upInclusive(int from, int to) {
        int sum = 0, i = from;
        for (; i <= to && i >= from; i += 3) sum = sum * 31 + i;
        return sum + i;
    }

    static int down(int from, int to) {
        int sum = 0;
        for (int i = to; i > from; i--) sum = sum * 31 + i;
        return sum;
    }

    static int downInclusive(int from, int to) {
        int sum = 0, i = to;
        for (; i >= from && i <= to; i -= 2) sum = sum * 31 + i;
        return sum + i;
    }

    static int testsLast(int from, int to) {
        int sum = 0, i = Math.min(from, Integer.MAX_VALUE - 1);
        do sum = sum * 31 + i; while (++i < to);
        return sum;
    }

    static int swaps(int from, int to) {
        int x = 1, y = 2, z = 3;
        for (int i = from; i < to; i++) {
            int first = x;
            x = y;
            y = z + i;
            z = first;
        }
        return x * 961 + y * 31 + z;
    }

    static int finds(int from, int to) {
        int sum = 0, wanted = DATA[(to & 63) + 60];
        for (int i = 0; i < to - from + 70; i++) {
            if (DATA[i] == wanted) return sum - i;
            sum += DATA[i];
        }
        return sum;
    }

    static int inserts(int from, int to) {
        int[] sorted = new int[to - from + 41];
        java.util.Arrays.setAll(sorted, i -> 2 * i);
        int item = to & 15, j = sorted.length - 2;
        for (; j >= 0 && sorted[j] > item; j--) sorted[j + 1] = sorted[j];
        return java.util.Arrays.hashCode(sorted) + j;
    }

    /** A store before the exit must not be done twice. */
    static int storesFirst(int from, int to) {
        int[] counts = new int[120];
        for (int i = 0; i < counts.length; i++) {
            counts[i] += 5;
            if (i == to - from + 30) break;
        }
        return java.util.Arrays.hashCode(counts);
    }

    static int offsets(int from, int to) {
        int sum = 0, offset = to % 7;
        try {
            for (int i = 6; i < to - from + 40; i++) sum = sum * 3 + DATA[offset + i] - DATA[i + offset + (from < 0 ? 110 : 1)];
        } catch (ArrayIndexOutOfBoundsException e) {
            sum += e.getMessage().hashCode();
        }
        return sum;
    }

    static int divides(int from, int to) {
        int sum = 0, i = -40;
        try {
            for (; i < to - from - 30; i++) sum += 1000 / (from < 0 ? i : i - 100);
        } catch (ArithmeticException e) {
            sum ^= i + 12345;
        }
        return sum;
    }

    public static void main(String[] args) {
        java.util.Arrays.setAll(DATA, i -> i * i % 251);
        IntBinaryOperator[] loops = {UnrolledLoops::up, UnrolledLoops::upInclusive, UnrolledLoops::down, UnrolledLoops::downInclusive,
            UnrolledLoops::testsLast, UnrolledLoops::swaps, UnrolledLoops::finds, UnrolledLoops::inserts, UnrolledLoops::storesFirst,
            UnrolledLoops::offsets, UnrolledLoops::divides};
        for (IntBinaryOperator loop : loops) {
            long sum = 0;
            for (int i = 0; i < 1200; i++) sum = sum * 7 + loop.applyAsInt(i, i + 60 + i % 9);
            for (int count = 0; count < 70; count++) {
                for (int from : new int[] {5, -9, Integer.MAX_VALUE - count, Integer.MIN_VALUE}) {
                    sum = sum * 7 + loop.applyAsInt(from, from + count);
                }
            }
            System.out.println(sum);
        }
    }
}
