// flags: -Xbatch
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import sun.misc.Unsafe;

/** The loops of Arrays and of buffers in hot code, at each length and alignment around the widths of words and vectors. */
public class HotArrayLoops {
    static final Random random = new Random(1);
    static long sum;

    interface Case { void run(int length, int start); }

    static void note(long value) { sum = 31 * sum + value; }

    static void test(String name, Case c) {
        sum = 0;
        for (int round = 0; round < 2; round++) {
            for (int length = 0; length < 270; length += length < 70 || length > 254 ? 1 : 5) {
                for (int start = 0; start < 5; start++) c.run(length, start);
            }
        }
        System.out.println(name + " " + sum);
    }

    static void attempt(Runnable r) {
        try {
            r.run();
            note(1);
        } catch (RuntimeException e) {
            note(e.getClass().getName().hashCode());
        }
    }

    static byte[] bytes(int length) {
        byte[] array = new byte[length];
        random.nextBytes(array);
        return array;
    }

    static void fillObjects(Object[] array, int from, int to, Object value) {
        attempt(() -> Arrays.fill(array, from, to, value));
        if (array != null) note(Arrays.hashCode(array));
    }

    static void copyChecked(Object[] from, Object[] to, int start, int length) {
        attempt(() -> System.arraycopy(from, start, to, 1, length));
        note(Arrays.hashCode(to));
    }

    static class Plain {
        Object copy() {
            try {
                return clone();
            } catch (CloneNotSupportedException e) {
                return "refused";
            }
        }
    }

    static class Empty extends Plain implements Cloneable {}

    static class Full extends Empty {
        long wide = random.nextLong();
        Object[] references = {random.nextInt()};
        byte last = (byte) random.nextInt();
    }

    public static void main(String[] args) throws Exception {
        test("clone", (length, start) -> {
            Plain original = start == 0 ? new Plain() : start == 1 ? new Empty() : new Full();
            int hash = original.hashCode();
            synchronized (original) {
                Object copy = original.copy();
                note(copy.getClass().getName().hashCode());
                note(Thread.holdsLock(copy) || copy == original || hash != original.hashCode() ? 1 : 0);
                if (copy instanceof Full full) note(full.wide + full.last + Arrays.hashCode(full.references));
            }
            attempt(() -> note(Array.getLength(start == 0 ? null : start == 1 ? original : start == 2 ? args : new int[length])));
        });
        Field theUnsafe = Unsafe.class.getDeclaredField("theUnsafe");
        theUnsafe.setAccessible(true);
        Unsafe unsafe = (Unsafe) theUnsafe.get(null);
        test("set memory", (length, start) -> {
            byte[] bytes = bytes(length + 8);
            unsafe.setMemory(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET + start, length, (byte) random.nextInt());
            note(Arrays.hashCode(bytes));
        });
        test("sort", (length, start) -> {
            long[] longs = random.longs(length).map(n -> n >> start * random.nextInt(16)).toArray();
            int[] ints = Arrays.stream(longs).mapToInt(n -> (int) n).toArray();
            double[] doubles = Arrays.stream(longs).mapToDouble(n -> n % 7 == 0 ? n % 2 * -0.0 : 1.0 / n).toArray();
            float[] floats = new float[length];
            for (int i = 0; i < length; i++) floats[i] = Float.intBitsToFloat(ints[i]);
            Arrays.sort(longs);
            Arrays.sort(ints, Math.min(start, length), length);
            Arrays.sort(doubles);
            Arrays.sort(floats);
            note(Arrays.deepHashCode(new Object[] {longs, ints, doubles, floats}));
        });
        test("hash", (length, start) -> {
            ByteBuffer source = ByteBuffer.wrap(bytes(4 * length));
            char[] chars = new char[length];
            short[] shorts = new short[length];
            int[] ints = new int[length];
            source.asCharBuffer().get(chars);
            source.asShortBuffer().get(shorts);
            source.asIntBuffer().get(ints);
            note(Arrays.hashCode(start == 4 ? null : bytes(length)));
            note(Arrays.hashCode(chars));
            note(Arrays.hashCode(shorts));
            note(Arrays.hashCode(ints));
        });
        test("fill", (length, start) -> {
            int size = length + start + 2, end = start + length;
            long value = random.nextLong();
            byte[] bytes = new byte[size];
            short[] shorts = new short[size];
            int[] ints = new int[size];
            long[] longs = new long[size];
            float[] floats = new float[size];
            double[] doubles = new double[size];
            Arrays.fill(bytes, (byte) ~value);
            Arrays.fill(floats, ~value);
            Arrays.fill(doubles, ~value);
            Arrays.fill(bytes, start, end, (byte) value);
            Arrays.fill(shorts, start, end, (short) value);
            Arrays.fill(ints, start, end, (int) value);
            Arrays.fill(longs, start, end, value);
            Arrays.fill(floats, start, end, value);
            Arrays.fill(doubles, start, end, value);
            note(Arrays.deepHashCode(new Object[] {bytes, shorts, ints, longs, floats, doubles}));
            if (length < 4) attempt(() -> Arrays.fill(start == 4 ? null : ints, start - 1, 3 * length - 1, 1));
        });
        // An old array must not lose the young object that it is filled with.
        Number[] old = new Number[300];
        System.gc();
        test("fill with objects", (length, start) -> {
            fillObjects(old, start, start + length, start == 0 ? null : Long.valueOf(random.nextLong()));
            if (length < 4) fillObjects(start == 4 ? null : new Comparable<?>[2], 0, length, "text");
            if (length < 4) fillObjects(old, start, length, "text");
        });
        test("copy with checks", (length, start) -> {
            Object[] from = new Object[length + 3];
            for (int i = 0; i < from.length; i++) from[i] = i % 5 == 0 ? null : Long.valueOf(random.nextLong());
            if (length % 16 == 15) from[random.nextInt(length)] = "text";
            copyChecked(from, old, length % 8 == 0 ? start : start % 4, length);
        });
        test("compare", (length, start) -> {
            byte[] a = bytes(length + start + 1), b = a.clone();
            int[] ints = random.ints(length).toArray(), others = ints.clone();
            note(Arrays.equals(a, start == 4 ? null : b) ? 1 : 0);
            note(Arrays.equals(a, Arrays.copyOf(a, length + 3)) ? 1 : 0);
            note(Arrays.mismatch(ints, others));
            for (int at : new int[] {0, a.length - 1, a.length - 1 - random.nextInt(Math.min(a.length, 40)), random.nextInt(a.length)}) {
                b[at]++;
                note(Arrays.equals(a, b) ? 1 : 0);
                note(Arrays.mismatch(a, start, start + length, b, start, start + length));
                b[at]--;
                if (at < length) others[at] ^= 1 << random.nextInt(32);
                note(Arrays.equals(ints, others) ? 1 : 0);
                note(Arrays.mismatch(ints, others));
                if (at < length) others[at] = ints[at];
            }
        });
        ByteBuffer direct = ByteBuffer.allocateDirect(4096);
        test("buffers", (length, start) -> {
            direct.put(start, bytes(length));
            direct.put(2 * length % 67, direct, start, length);
            direct.put(400, bytes(length + 1900));
            note(ByteBuffer.allocateDirect(length).hashCode());
            direct.put(start, direct, length % 41, length);
            byte[] back = new byte[length + 80];
            direct.get(0, back, start, length + 70);
            note(Arrays.hashCode(back));
        });
    }
}
