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
        try {
            a.scan(values, 60);
        } catch (ArrayIndexOutOfBoundsException e) {
            System.out.println(a.position + " " + a.total);
        }
    }
}
