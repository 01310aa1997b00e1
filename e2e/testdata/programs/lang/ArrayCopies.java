import java.util.Arrays;

/** System.arraycopy and Object.clone: overlap, every element size, and HotSpot's messages. */
public class ArrayCopies {
    static class Pair implements Cloneable {
        long number = 7;
        Object link = "link";

        Pair copy() throws CloneNotSupportedException { return (Pair) clone(); }
    }

    static void copy(Object from, int fromIndex, Object to, int toIndex, int length) {
        try {
            System.arraycopy(from, fromIndex, to, toIndex, length);
            System.out.println(Arrays.deepToString(new Object[] {to}));
        } catch (RuntimeException e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) throws Exception {
        int[] up = {1, 2, 3, 4, 5}, down = up.clone();
        copy(up, 0, up, 1, 4);
        copy(down, 1, down, 0, 4);
        copy(new byte[] {1, 2, 3}, 1, new byte[3], 0, 2);
        copy("abc".toCharArray(), 0, "xyz".toCharArray(), 2, 1);
        copy(new double[] {1.5, 2.5}, 0, new double[3], 1, 2);
        copy(new String[] {"a", null}, 0, new Object[2], 0, 2);
        copy(new int[1], 1, new int[1], 1, 0);

        copy(null, 0, up, 0, 0);
        copy(up, 0, null, 0, 0);
        copy("text", 0, up, 0, 0);
        copy(up, 0, "text", 0, 0);
        copy(new Object[1], 0, "text", 0, 0);
        copy(new boolean[1], 0, new byte[1], 0, 0);
        copy(up, 0, new Object[5], 0, 1);
        copy(new int[1][1], 0, up, 0, 1);
        for (Object array : new Object[] {new long[3], new String[3]}) {
            copy(array, -1, array, -1, -1);
            copy(array, 0, array, -2, -1);
            copy(array, 0, array, 0, -3);
            copy(array, 4, array, 0, 0);
            copy(array, 0, array, 2, 2);
            copy(array, Integer.MAX_VALUE, array, 0, Integer.MAX_VALUE);
        }
        String[] partial = new String[3];
        copy(new Object[] {"kept", 1, "lost"}, 0, partial, 0, 3);
        System.out.println(Arrays.toString(partial));
        copy(new Integer[] {null, 1}, 0, partial, 0, 2);
        copy(new Integer[] {null}, 0, partial, 0, 1);

        Pair pair = new Pair(), twin;
        synchronized (pair) {
            twin = pair.copy();
            System.out.println(twin.number + " " + twin.link + " " + (twin != pair) + " " + Thread.holdsLock(twin));
        }
        try {
            new ArrayCopies().clone();
        } catch (CloneNotSupportedException e) {
            System.out.println(e);
        }
    }
}
