// flags: -Xbatch
import java.util.*;
import java.util.function.IntFunction;

/** An object that compiled code makes late, or keeps in phis, has the fields and the identity that it would have had. */
public class LateObjects {
    static final class Pair {
        int a;
        double b;
        byte narrow;
        Object link;

        Pair(int a, double b) { this.a = a; this.b = b; }

        Pair plus(int n) { return new Pair(a + n, b + 0.5); }

        public String toString() { return a + "/" + b + "/" + narrow + (link == this ? " itself" : link == null ? "" : " " + link); }
    }

    static Object kept, other;
    static int five = 5; // no constant, so that loops stay loops
    static final Object[] slots = new Object[2];
    static final List<Object> list = new LinkedList<>();

    static String stored(int n) {
        Pair p = new Pair(n, -0.0);
        p.narrow = (byte) (n * 50);
        if (n % 8 == 0) {
            kept = p;
            p.a += 3;
            other = p;
            return n < 0 ? (kept == p) + " " + p : kept == other ? "" : "two objects";
        }
        return p.a == n ? "" : "wrong field";
    }

    static String usedAfterJoin(int n) {
        Pair p = new Pair(n, 1);
        if (n % 8 == 0) kept = p;
        p.a = 77;
        return n % 8 == 0 && ((Pair) kept).a != 77 ? "lost store" : n < 0 ? p.toString() : "";
    }

    static String escapesInLoop(int n) {
        Pair p = new Pair(0, 0);
        Object first = null;
        for (int i = 0; i < five; i++) {
            p.a += i;
            if (n % 16 == 0) {
                slots[0] = p;
                if (first == null) first = slots[0];
                if (first != slots[0]) return "made twice";
            }
        }
        return n < 0 ? p + " " + slots[0] : "";
    }

    static String nested(int n) {
        Pair inner = new Pair(n, 2), outer = new Pair(1, n);
        int[] numbers = {n, 0, 5};
        outer.link = inner;
        inner.link = n;
        if (n % 8 == 0) {
            slots[0] = outer;
            slots[1] = numbers;
            inner.a++;
            numbers[1] = 9;
            boolean agree = ((Pair) slots[0]).link == inner && ((Pair) ((Pair) slots[0]).link).a == n + 1 && ((int[]) slots[1])[1] == 9;
            return !agree ? "disagree" : n < 0 ? slots[0] + Arrays.toString(numbers) : "";
        }
        return "";
    }

    static Pair accumulated(int n) {
        Pair sum = new Pair(0, 0);
        for (int i = 0; i < 10; i++) {
            if (i % 3 != 0) sum = sum.plus(i);
            if (n < 0 && i == 7) sum.link = sum.toString();
        }
        return sum;
    }

    static String escapesBeforeBackEdge(int n) {
        Pair p = new Pair(0, 0);
        for (int i = 0; i < 20; i++) {
            p = p.plus(1);
            if (i == 3) {
                slots[0] = p;
                ((Pair) slots[0]).a += 100;
                continue;
            }
            p = p.plus(1);
        }
        return p.a == 139 ? "" : "lost store";
    }

    static String aliasedRoundLoop(int n) {
        Pair x = new Pair(0, 0), y = new Pair(0, 0);
        for (int i = 0; i < 20; i++) {
            x.a += 5;
            if (i > 0 && y.a != x.a) return "lost alias";
            x = y = new Pair(i, 0);
        }
        return "";
    }

    static String swapped(int n) {
        Pair x = new Pair(1, 1), y = new Pair(2, 2);
        for (int i = 0; i < five; i++) {
            Pair previous = x;
            x = y.plus(x.a);
            y = previous;
            y.a++;
        }
        return n < 0 || x.a + y.a != 41 ? x + " " + y : "";
    }

    static String aliased(int n) {
        Pair first = new Pair(1, 1), chosen = n % 2 == 0 ? first : new Pair(2, 2), twin = chosen;
        chosen.a += 10;
        boolean isRight = first.a == (n % 2 == 0 ? 11 : 1) && (first == chosen) == (n % 2 == 0);
        return !isRight ? "lost alias" : n < 0 ? (twin == chosen) + " " + first : "";
    }

    static String twoPhis(int n) {
        Pair x, y;
        if (n % 2 == 0) {
            x = y = new Pair(1, 1);
        } else {
            x = new Pair(2, 2);
            y = new Pair(3, 3);
        }
        x.a = 9;
        return y.a != (n % 2 == 0 ? 9 : 3) ? "lost alias" : n < 0 ? x + " " + y : "";
    }

    static String boxedSum(int n) {
        Long sum = 0L;
        Integer count = 120;
        Character letter = 'x';
        for (int i = 0; i < 12; i++) {
            sum += n < 0 ? -16 : n % 40;
            count++;
            letter++;
            if (n < 0 && i == -n) {
                return sum + " " + (sum == Long.valueOf(sum)) + " " + (count == Integer.valueOf(count)) + " " + (letter == Character.valueOf(letter));
            }
        }
        if (n % 8 == 0) {
            kept = sum;
            if ((kept == Long.valueOf(sum)) != (sum < 128)) return "not the cache's";
        }
        return "";
    }

    static String boxIdentity(int n) {
        int value = n % 300 - 150;
        Integer x = value, y = value;
        Long wide = (long) value << (n % 2 * 32), again = (long) value << (n % 2 * 32);
        list.add(x);
        boolean isRight = (x == y) == (value >= -128 && value < 128) && (wide == again) == (wide >= -128 && wide < 128);
        return isRight && list.remove(0).equals(value) ? "" : "wrong box for " + value;
    }

    static void run(String name, IntFunction<Object> test) {
        for (int n = 0; n < 6000; n++) {
            if (test.apply(n) instanceof String problem && !problem.isEmpty()) throw new AssertionError(name + " " + n + ": " + problem);
        }
        for (int n : new int[] {-16, -3, -7, -8, -9}) System.out.println(name + " " + n + ": " + test.apply(n));
    }

    public static void main(String[] args) {
        run("stored", LateObjects::stored);
        run("usedAfterJoin", LateObjects::usedAfterJoin);
        run("escapesInLoop", LateObjects::escapesInLoop);
        run("nested", LateObjects::nested);
        run("accumulated", LateObjects::accumulated);
        System.out.println(accumulated(1));
        run("escapesBeforeBackEdge", LateObjects::escapesBeforeBackEdge);
        run("aliasedRoundLoop", LateObjects::aliasedRoundLoop);
        run("swapped", LateObjects::swapped);
        run("aliased", LateObjects::aliased);
        run("twoPhis", LateObjects::twoPhis);
        run("boxedSum", LateObjects::boxedSum);
        run("boxIdentity", LateObjects::boxIdentity);
    }
}
