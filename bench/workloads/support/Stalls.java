import java.nio.file.*;
import java.util.*;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps some megabytes alive in one of three shapes, replaces them twice over, and writes its worst stall,
 * in microseconds, to a file.
 * A thread that only sleeps measures that: how much later than it asked for it woke.
 */
public class Stalls {
    record Entry(long key, byte[] value) {}
    static final class Node {
        Node left, right;
        long weight;
    }

    static volatile boolean done;
    static volatile Object sink;
    static final SplittableRandom RANDOM = new SplittableRandom(1);

    /** Each entry is replaced at random, so the old space dies in small pieces all over. */
    static long cache(long bytes) {
        int size = (int) (bytes / 330);
        Map<Long, Entry> map = new HashMap<>(2 * size);
        long sum = 0;
        for (long i = 0; i < 3L * size; i++) {
            long key = i < size ? i : RANDOM.nextInt(size);
            Entry old = map.put(key, new Entry(key, new byte[RANDOM.nextInt(64, 400)]));
            if (old != null) sum += old.key() + old.value().length;
            sink = new byte[400];
        }
        return sum;
    }

    /** Everything lives for the same time, and is linked to what comes next. */
    static long queue(long bytes) {
        int size = (int) (bytes / 170);
        Queue<Entry> queue = new LinkedList<>();
        long sum = 0;
        for (long i = 0; i < 3L * size; i++) {
            queue.add(new Entry(i, new byte[100]));
            if (i >= size) sum += queue.remove().key();
            sink = new byte[200];
        }
        return sum;
    }

    /** Small objects, of which whole branches are replaced. */
    static long tree(long bytes) {
        final int branchDepth = 9, nodeSize = 24, branchNodes = (2 << branchDepth) - 1;
        int branches = (int) (bytes / nodeSize / branchNodes);
        Node root = new Node();
        long sum = 0;
        for (int i = 0; i < 3 * branches; i++) {
            Node at = root;
            int path = branches + (i < branches ? i : RANDOM.nextInt(branches));
            for (int bit = Integer.highestOneBit(path) / 2; bit > 0; bit /= 2) {
                if (at.left == null) {
                    at.left = new Node();
                    at.right = new Node();
                }
                at = (path & bit) == 0 ? at.left : at.right;
            }
            sum += at.weight;
            at.weight = i;
            at.left = grow(branchDepth - 1);
            at.right = grow(branchDepth - 1);
            sink = grow(branchDepth);
        }
        return sum;
    }

    static Node grow(int depth) {
        Node node = new Node();
        if (depth > 0) {
            node.left = grow(depth - 1);
            node.right = grow(depth - 1);
        }
        return node;
    }

    public static void main(String[] args) throws Exception {
        long[] worst = {0};
        Thread watch = new Thread(() -> {
            final long nap = 1_000_000;
            for (long before = System.nanoTime(), now; !done; before = now) {
                LockSupport.parkNanos(nap);
                now = System.nanoTime();
                worst[0] = Math.max(worst[0], now - before - nap);
            }
        });
        watch.start();
        long bytes = Long.parseLong(args[1]) << 20;
        long sum = switch (args[0]) {
            case "cache" -> cache(bytes);
            case "queue" -> queue(bytes);
            default -> tree(bytes);
        };
        done = true;
        watch.join();
        System.out.println(sum);
        Files.writeString(Path.of(args[2]), Long.toString(worst[0] / 1000));
    }
}
