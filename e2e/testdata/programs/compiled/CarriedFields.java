// flags: -Xbatch
import java.lang.invoke.*;

/** A loop that keeps a field in a register still sees every other change to it, and leaves it right. */
public class CarriedFields {
    int position;
    double total;
    CarriedFields next = this;

    static long counter;
    static final VarHandle POSITION = handle();

    static VarHandle handle() {
        try {
            return MethodHandles.lookup().findVarHandle(CarriedFields.class, "position", int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    int scan(int[] values, int limit) {
        int sum = 0;
        for (position = 0; position < limit; ) {
            int value = values[position++];
            if (value % 3 == 0) total += value;
            sum += value;
        }
        return sum;
    }

    void skip(int depth) {
        if (depth > 0) skip(depth - 1);
        position += 2;
    }

    int withRareChanges(CarriedFields other) {
        int sum = 0;
        position = 0;
        for (int i = 0; i < 100; i++) {
            sum = sum * 31 + position++;
            if (i == 20) skip(5);
            if (i == 40) other.position = -5;
            if (i == 60) POSITION.getAndAdd(this, 1000);
            counter += sum;
        }
        return sum;
    }

    int withAlias(CarriedFields other) {
        for (int i = 0; i < 50; i++) {
            position += i;
            other.position ^= 5;
        }
        return position;
    }

    int links(int steps) {
        int sum = 0;
        for (int i = 0; i < steps; i++) {
            next = next.next;
            sum += next.position;
        }
        return sum;
    }

    static void elements(int[] a, int[] b, double[] d, int from, int to, int row) {
        for (int i = from; i < to; i++) a[row] += b[i]; // a may be b
        for (int i = from + 1; i < to; i++) a[i] = a[i - 1] * 3 + b[i];
        for (int i = to - 1; i > from; i--) a[row + i - 1] = a[row + i] ^ i;
        for (int i = from + 1; i < to; i++) {
            if (b[i] % 2 == 0) d[i] = d[i - 1] + 1;
            else d[i] = d[i - 1] / 2;
        }
        for (int i = from + 1; i < to; i++) {
            if (b[i] % 3 != 0) d[i] = d[i - 1] + 1; // not in every iteration
        }
        for (int i = from + 1; i < to; i++) {
            a[i] = a[i - 1] + 1;
            b[i] += 7;
        }
        for (int i = from; i < to; i++) {
            if (i > 2) b[i] += a[i - 3]; // a check that the first iterations would fail
        }
    }

    static long offsets(long base, long size, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            long offset = i * 8L;
            if (offset < 0 || offset >= size) return -i;
            if ((base + offset & 7) != 0 || (base + offset & 15) == 3) return ~i;
            sum += base + offset & 8;
        }
        return sum;
    }

    public static void main(String[] args) {
        int[] values = new int[50];
        java.util.Arrays.setAll(values, i -> i * i);
        CarriedFields a = new CarriedFields(), b = new CarriedFields(), c = new CarriedFields();
        a.next = b;
        b.next = c;
        c.position = 3;
        long sum = 0;
        for (int i = 0; i < 3000; i++) {
            sum = sum * 7 + a.scan(values, 50) + a.withRareChanges(i % 2 == 0 ? a : b) + a.withAlias(i % 3 == 0 ? a : b) + a.links(9);
        }
        System.out.println(sum + " " + a.total + " " + counter);
        var random = new java.util.Random(1);
        for (int i = 0; i < 4000; i++) {
            int[] x = random.ints(i == 3900 ? 0 : 40).toArray(), y = i % 2 == 0 ? x : random.ints(40).toArray();
            double[] d = random.doubles(x.length).toArray();
            elements(x, y, d, i < 3000 ? 3 : i % 4, x.length * 3 / 4, i % 9);
            sum = sum * 7 + java.util.Arrays.deepHashCode(new Object[] {x, y, d});
        }
        for (int i = 0; i < 4000; i++) sum += offsets(8L * i, 1L << 40, i, i + 20);
        System.out.println(sum + " " + offsets(0, 152, 0, 20) + " " + offsets(0, 160, -1, 20) + " " + offsets(4, 160, 0, 20));
        try {
            a.scan(values, 60);
        } catch (ArrayIndexOutOfBoundsException e) {
            System.out.println(a.position + " " + a.total);
        }
    }
}
