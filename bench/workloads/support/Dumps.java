import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The program of the heap dumps' measurement. It fills the heap with about 1 GiB of each shape of data in turn, and prints the
 * median time of three dumps to the current folder: of all objects, and of the live ones, which includes a collection.
 */
public class Dumps {
    static final class Node {
        Node next;
        Object other;
        long wide;
        int narrow;
    }

    static Object kept;

    public static void main(String[] args) throws Exception {
        for (String shape : args.length > 0 ? args : new String[] {"lists", "map", "byte[]", "long[]"}) {
            kept = null;
            kept = switch (shape) {
                case "lists" -> Stream.generate(() -> list(512)).limit(1 << 16).toArray();
                case "map" -> map(10_000_000);
                case "byte[]" -> Stream.generate(() -> bytes(16 << 20)).limit(64).toArray();
                case "long[]" -> Stream.generate(() -> longs(2 << 20)).limit(64).toArray();
                default -> throw new IllegalArgumentException(shape);
            };
            System.gc();
            System.out.printf("%-7s all %5.2f s, live %5.2f s%n", shape, median(false), median(true));
        }
    }

    static double median(boolean live) throws Exception {
        HotSpotDiagnosticMXBean bean = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        File file = new File("dump-" + ProcessHandle.current().pid() + ".hprof");
        double[] seconds = new double[3];
        for (int i = 0; i < seconds.length; i++) {
            long start = System.nanoTime();
            bean.dumpHeap(file.getPath(), live);
            seconds[i] = (System.nanoTime() - start) / 1e9;
            file.delete();
        }
        Arrays.sort(seconds);
        return seconds[1];
    }

    static Node list(int length) {
        Node first = null;
        for (int i = 0; i < length; i++) {
            Node node = new Node();
            node.next = first;
            node.wide = node.narrow = i;
            first = node;
        }
        return first;
    }

    static Map<String, Long> map(int size) {
        Map<String, Long> map = new HashMap<>();
        for (long i = 0; i < size; i++) {
            map.put("key" + i, i);
        }
        return map;
    }

    static byte[] bytes(int length) {
        byte[] array = new byte[length];
        Arrays.fill(array, (byte) 1);
        return array;
    }

    static long[] longs(int length) {
        long[] array = new long[length];
        Arrays.setAll(array, i -> i * 31L);
        return array;
    }
}
