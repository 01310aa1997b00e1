// flags: -Xbatch
import java.util.Arrays;

/** Objects and locks that compiled code does without are there again when it meets a path that it has not seen. */
public class RemovedObjects {
    static class Node {
        boolean z; byte b; char c; short s; int i; long j; float f; double d;
        Node next;

        Node(int n) {
            z = n % 2 != 0; b = (byte) n; c = (char) n; s = (short) n; i = n; j = (long) n << 33; f = n / 2f; d = n / 4.0;
        }

        synchronized String describeLocked(int n) { return n < 0 ? Thread.holdsLock(this) + " " + this : null; }

        public String toString() { return z + " " + b + " " + (int) c + " " + s + " " + i + " " + j + " " + f + " " + d; }
    }

    static Object kept;

    static String fields(int n) {
        Node node = new Node(n);
        node.i += 5;
        return n < 0 ? node.toString() : null;
    }

    static String cycle(int n) {
        Node first = new Node(n), second = new Node(n + 1), alias = first;
        first.next = second;
        second.next = first;
        return n < 0 ? (first.next.next == alias) + " " + (first.next == second) + " " + second : null;
    }

    static String arrays(int n) {
        byte[] bytes = {(byte) n, 2, 3};
        long[] longs = {n, 0, Long.MIN_VALUE};
        double[] doubles = {n, -0.0};
        Object[] objects = {bytes, longs, doubles, null, bytes};
        return n < 0 ? Arrays.deepToString(objects) + (objects[0] == objects[4]) : null;
    }

    static String boxes(int n) {
        int m = Math.abs(n % 100);
        Integer small = m, large = m + 1000;
        Long wide = (long) m;
        return n < 0 ? (small == Integer.valueOf(m)) + " " + (wide == Long.valueOf(m)) + " " + large : null;
    }

    static String locks(int n) {
        Node outer = new Node(n), inner = new Node(n);
        String held = null;
        synchronized (outer) {
            synchronized (inner) {
                synchronized (outer) {
                    if (n < 0) {
                        outer.notifyAll();
                        held = Thread.holdsLock(outer) + " " + Thread.holdsLock(inner);
                    }
                }
            }
            if (n < 0) held += " " + Thread.holdsLock(outer) + " " + Thread.holdsLock(inner);
        }
        return n < 0 ? held + " " + Thread.holdsLock(outer) : null;
    }

    static String lockOfInlinedMethod(int n) {
        Node node = new Node(n);
        String text = node.describeLocked(n);
        return text == null ? null : text + " " + Thread.holdsLock(node);
    }

    static String exceptionUnderLock(int n) {
        Node node = new Node(n);
        int[] array = new int[2];
        try {
            synchronized (node) {
                node.i = 7;
                array[n >> 31] = 1;
                node.i = 8;
            }
            return null;
        } catch (ArrayIndexOutOfBoundsException e) {
            return node.i + " " + Thread.holdsLock(node) + " " + e.getMessage();
        }
    }

    static String changedInLoop(int n) {
        Node sum = new Node(0);
        for (int i = 0; i < 5; i++) {
            sum.j += i;
            sum.d += n;
            if ((n ^ i) < 0 && i == 3) kept = sum;
        }
        return n < 0 ? (kept == sum) + " " + kept : null;
    }

    static String merged(int n) {
        Node node = new Node(1);
        if (n % 2 == 0) node.i = n; else node.f = n;
        Node either = n % 3 == 0 ? node : new Node(2);
        return n < 0 ? (either == node) + " " + node + " " + either : null;
    }

    static String holdsRealObject(int n, Node real) {
        Node node = new Node(n);
        node.next = real;
        kept = new int[50];
        return n < 0 ? (node.next == real) + " " + node.next : null;
    }

    static String[] all(int n) {
        return new String[] {fields(n), cycle(n), arrays(n), boxes(n), locks(n), lockOfInlinedMethod(n), exceptionUnderLock(n),
            changedInLoop(n), merged(n), holdsRealObject(n, new Node(n + 9))};
    }

    public static void main(String[] args) {
        for (int n = 0; n < 4000; n++) all(n);
        for (int n : new int[] {-3, -40_000}) System.out.println(String.join("\n", all(n)));
    }
}
