// flags: -Xbatch -Xmx256m -XX:+UnlockDiagnosticVMOptions -XX:+VerifyDuringGC
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;

/** Bulk operations on arrays so long that collections come in between their pieces, as another thread asks for them. */
public class HugeArrays {
    static final int PIECE = 256 << 10, LENGTH = 3 * PIECE + 77;
    static volatile Object garbage;

    static void copy(Object from, int start, Object to, int at, int length) {
        System.arraycopy(from, start, to, at, length);
    }

    static void fill(long[] array, int from, int to, long value) {
        Arrays.fill(array, from, to, value);
    }

    static void makeGarbage(int megabytes) {
        for (int i = 0; i < 4 * megabytes; i++) garbage = new byte[256 << 10];
    }

    static void primitives(int length) {
        long[] original = new long[LENGTH];
        Arrays.setAll(original, i -> i * 31L);
        StringBuilder line = new StringBuilder(length + ":");
        for (int[] places : new int[][] {{0, 1}, {1, 0}, {70, 3}, {3, 70}, {0, LENGTH - length}, {LENGTH - length, 0}}) {
            long[] array = original.clone();
            copy(array, places[0], array, places[1], length);
            line.append(' ').append(Arrays.hashCode(array));
        }
        line.append(' ').append(Arrays.hashCode(Arrays.copyOfRange(original, LENGTH - length, LENGTH + 5)));
        fill(original, 9, 9 + length, -1);
        System.out.println(line + " " + Arrays.hashCode(original));
    }

    /** Only the copies keep the young objects alive, which are far apart. */
    static void references(int distance) {
        Object[] source = new Object[LENGTH], same = new Object[LENGTH + 1];
        Number[] checked = new Number[LENGTH + 2];
        Object[] filled = new Object[LENGTH];
        System.gc();
        for (int i = 0; i < LENGTH; i += distance) source[i] = 1000 + i;
        copy(source, 0, same, 1, LENGTH);
        for (int i = 0; i < LENGTH; i += distance) source[i] = 2000 + i;
        copy(source, 0, checked, 2, LENGTH);
        Arrays.fill(source, null);
        Arrays.fill(filled, 3, LENGTH - 3, Long.valueOf(1000L + distance));
        makeGarbage(40);
        System.out.println(distance + ": " + Arrays.hashCode(same) + " " + Arrays.hashCode(checked) + " " + Arrays.hashCode(filled));
    }

    static void mismatch() {
        Object[] source = new Object[LENGTH];
        Number[] target = new Number[LENGTH];
        System.gc();
        Arrays.fill(source, Integer.valueOf(5000));
        source[PIECE + 5] = "no number";
        try {
            copy(source, 0, target, 0, LENGTH);
        } catch (ArrayStoreException e) {
            source = null;
            makeGarbage(40);
            System.out.println("mismatch: " + target[PIECE + 4] + " " + target[PIECE + 5] + " " + Arrays.hashCode(target));
        }
    }

    public static void main(String[] args) throws Exception {
        long[] small = new long[8];
        for (int i = 0; i < 5000; i++) {
            copy(small, 0, small, 1, 7);
            fill(small, 1, 7, i);
        }
        Thread other = new Thread(() -> {
            while (true) makeGarbage(1);
        });
        other.setDaemon(true);
        other.start();
        for (int length : new int[] {PIECE, PIECE + 1, 2 * PIECE, 3 * PIECE + 1}) primitives(length);
        for (int distance : new int[] {127, 4099}) references(distance);
        mismatch();
        byte[] bytes = new byte[LENGTH];
        for (int i = 0; i < LENGTH; i++) bytes[i] = (byte) (i * i >> 9);
        for (String algorithm : new String[] {"MD5", "SHA-256", "SHA-512"}) {
            MessageDigest digest = MessageDigest.getInstance(algorithm);
            digest.update(bytes, 5, LENGTH - 9);
            System.out.println(HexFormat.of().formatHex(digest.digest()));
        }
    }
}
