// flags: -Xbatch
import java.util.Arrays;

/** System.arraycopy in hot code, where the element type is known: each alignment, length and overlap, and each exception. */
public class HotArrayCopies {
    static final int MAX_LENGTH = 100, ALIGNMENTS = 8, SIZE = 180;
    /** How far the target is from the source: on both sides of each width that a copy may move at once. */
    static final int[] DISTANCES = {0, 1, 2, 3, 4, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65};

    interface Copier<A> { void copy(A from, int start, A to, int at, int length); }

    /** Tests an array against the original, with length of its elements from start on put at another place. */
    interface Checker<A> { boolean holds(A array, int start, int at, int length); }

    static <A> void test(String type, A original, A array, Copier<A> copier, Checker<A> checker) {
        int copies = 0;
        for (int length = 0; length <= MAX_LENGTH; length++) {
            for (int start = 0; start < ALIGNMENTS; start++) {
                for (int at = 0; at < ALIGNMENTS; at++, copies++) {
                    copier.copy(original, start, array, at, length);
                    check(type, original, array, checker, start, at, length);
                }
            }
            for (int distance : DISTANCES) {
                int low = (length + distance) % ALIGNMENTS, high = low + distance;
                copier.copy(array, low, array, high, length);
                check(type, original, array, checker, low, high, length);
                copier.copy(array, high, array, low, length);
                check(type, original, array, checker, high, low, length);
                copies += 2;
            }
        }
        System.out.println(type + ": " + copies + " copies");
        int max = Integer.MAX_VALUE;
        int[][] ranges = {{-1, 0, 1}, {0, -1, 1}, {0, 0, -1}, {1, 0, SIZE}, {0, 1, SIZE}, {SIZE, SIZE, 0}, {SIZE + 1, 0, 0},
            {max, 0, 1}, {0, max, 1}, {1, 1, max}, {max, max, max}, {0, 0, Integer.MIN_VALUE}};
        for (int[] r : ranges) report(() -> copier.copy(original, r[0], array, r[1], r[2]));
        report(() -> copier.copy(null, 0, array, 0, 0));
        report(() -> copier.copy(original, 0, null, 0, 0));
        check(type, original, array, checker, 0, 0, 0);
    }

    static <A> void check(String type, A original, A array, Checker<A> checker, int start, int at, int length) {
        if (!checker.holds(array, start, at, length)) throw new AssertionError(type + " " + start + " " + at + " " + length);
        System.arraycopy(original, 0, array, 0, SIZE);
    }

    static void report(Runnable copy) {
        try {
            copy.run();
            System.out.println("  copied");
        } catch (RuntimeException e) {
            System.out.println("  " + e);
        }
    }

    static void copyObjects(Object[] from, Object[] to) { System.arraycopy(from, 0, to, 0, 3); }

    static void copyAnything(Object from, Object to) { System.arraycopy(from, 0, to, 0, 3); }

    static void mixedTypes() {
        for (int i = 0; i < 3000; i++) {
            copyObjects(new String[3], i % 2 == 0 ? new String[3] : new Object[3]);
            copyAnything(new int[3], new int[3]);
        }
        String[] strings = new String[3];
        report(() -> copyObjects(new Object[] {"a", 1, "c"}, strings));
        System.out.println(Arrays.toString(strings));
        report(() -> copyObjects(new Integer[] {null, null, 1}, strings));
        System.out.println(Arrays.toString(strings));
        report(() -> copyAnything(new int[3], new float[3]));
        report(() -> copyAnything(new byte[3], new boolean[3]));
        report(() -> copyAnything(new int[3], new Object[3]));
        report(() -> copyAnything("text", "text"));
    }

    public static void main(String[] args) {
        boolean[] booleans = new boolean[SIZE];
        for (int i = 0; i < SIZE; i++) booleans[i] = (i * i + i / 3) % 3 == 0;
        test("boolean", booleans, booleans.clone(), (from, start, to, at, n) -> System.arraycopy(from, start, to, at, n),
            (a, start, at, n) -> Arrays.equals(a, 0, at, booleans, 0, at) && Arrays.equals(a, at, at + n, booleans, start, start + n)
                && Arrays.equals(a, at + n, SIZE, booleans, at + n, SIZE));

        byte[] bytes = new byte[SIZE];
        for (int i = 0; i < SIZE; i++) bytes[i] = (byte) i;
        test("byte", bytes, bytes.clone(), (from, start, to, at, n) -> System.arraycopy(from, start, to, at, n),
            (a, start, at, n) -> Arrays.equals(a, 0, at, bytes, 0, at) && Arrays.equals(a, at, at + n, bytes, start, start + n)
                && Arrays.equals(a, at + n, SIZE, bytes, at + n, SIZE));

        char[] chars = new char[SIZE];
        for (int i = 0; i < SIZE; i++) chars[i] = (char) (i * 259);
        test("char", chars, chars.clone(), (from, start, to, at, n) -> System.arraycopy(from, start, to, at, n),
            (a, start, at, n) -> Arrays.equals(a, 0, at, chars, 0, at) && Arrays.equals(a, at, at + n, chars, start, start + n)
                && Arrays.equals(a, at + n, SIZE, chars, at + n, SIZE));

        short[] shorts = new short[SIZE];
        for (int i = 0; i < SIZE; i++) shorts[i] = (short) (i * 259);
        test("short", shorts, shorts.clone(), (from, start, to, at, n) -> System.arraycopy(from, start, to, at, n),
            (a, start, at, n) -> Arrays.equals(a, 0, at, shorts, 0, at) && Arrays.equals(a, at, at + n, shorts, start, start + n)
                && Arrays.equals(a, at + n, SIZE, shorts, at + n, SIZE));

        int[] ints = new int[SIZE];
        for (int i = 0; i < SIZE; i++) ints[i] = i * 0x1010101;
        test("int", ints, ints.clone(), (from, start, to, at, n) -> System.arraycopy(from, start, to, at, n),
            (a, start, at, n) -> Arrays.equals(a, 0, at, ints, 0, at) && Arrays.equals(a, at, at + n, ints, start, start + n)
                && Arrays.equals(a, at + n, SIZE, ints, at + n, SIZE));

        float[] floats = new float[SIZE];
        for (int i = 0; i < SIZE; i++) floats[i] = i + 0.3f;
        test("float", floats, floats.clone(), (from, start, to, at, n) -> System.arraycopy(from, start, to, at, n),
            (a, start, at, n) -> Arrays.equals(a, 0, at, floats, 0, at) && Arrays.equals(a, at, at + n, floats, start, start + n)
                && Arrays.equals(a, at + n, SIZE, floats, at + n, SIZE));

        long[] longs = new long[SIZE];
        for (int i = 0; i < SIZE; i++) longs[i] = i * 0x101010101010101L;
        test("long", longs, longs.clone(), (from, start, to, at, n) -> System.arraycopy(from, start, to, at, n),
            (a, start, at, n) -> Arrays.equals(a, 0, at, longs, 0, at) && Arrays.equals(a, at, at + n, longs, start, start + n)
                && Arrays.equals(a, at + n, SIZE, longs, at + n, SIZE));

        double[] doubles = new double[SIZE];
        for (int i = 0; i < SIZE; i++) doubles[i] = i + 0.3;
        test("double", doubles, doubles.clone(), (from, start, to, at, n) -> System.arraycopy(from, start, to, at, n),
            (a, start, at, n) -> Arrays.equals(a, 0, at, doubles, 0, at) && Arrays.equals(a, at, at + n, doubles, start, start + n)
                && Arrays.equals(a, at + n, SIZE, doubles, at + n, SIZE));

        Object[] objects = new Object[SIZE];
        for (int i = 0; i < SIZE; i++) objects[i] = Integer.valueOf(i);
        test("Object", objects, objects.clone(), (from, start, to, at, n) -> System.arraycopy(from, start, to, at, n),
            (a, start, at, n) -> Arrays.equals(a, 0, at, objects, 0, at) && Arrays.equals(a, at, at + n, objects, start, start + n)
                && Arrays.equals(a, at + n, SIZE, objects, at + n, SIZE));

        mixedTypes();
    }
}
