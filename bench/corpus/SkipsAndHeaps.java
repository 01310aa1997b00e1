import java.util.Random;
import java.util.SplittableRandom;

/** A skip list and a pairing heap. */
public class SkipsAndHeaps {
    static final class Tower {
        final long key;
        final Tower[] forward;

        Tower(long key, int levels) {
            this.key = key;
            this.forward = new Tower[levels];
        }
    }

    static final class Heap {
        double priority;
        Heap child;
        Heap sibling;
    }

    static long skipList(int count) {
        SplittableRandom random = new SplittableRandom(2);
        Tower head = new Tower(-1, 14);
        long sum = 0;
        for (int i = 0; i < count; i++) {
            int levels = 1 + Integer.numberOfTrailingZeros(random.nextInt() | 1 << 13);
            Tower added = new Tower(random.nextLong(1_000_000), levels);
            Tower at = head;
            for (int level = head.forward.length - 1; level >= 0; level--) {
                while (at.forward[level] != null && at.forward[level].key < added.key) {
                    at = at.forward[level];
                }
                if (level < added.forward.length) {
                    added.forward[level] = at.forward[level];
                    at.forward[level] = added;
                }
            }
            sum += added.key - at.key;
        }
        return sum;
    }

    static Heap meld(Heap a, Heap b) {
        if (a == null || b == null) {
            return a != null ? a : b;
        }
        if (b.priority < a.priority) {
            return meld(b, a);
        }
        b.sibling = a.child;
        a.child = b;
        return a;
    }

    static Heap pairUp(Heap first) {
        if (first == null || first.sibling == null) {
            return first;
        }
        Heap rest = first.sibling.sibling;
        return meld(meld(first, first.sibling), pairUp(rest));
    }

    static long pairingHeap(int count) {
        Random random = new Random(3);
        Heap root = null;
        for (int i = 0; i < count; i++) {
            Heap node = new Heap();
            node.priority = i + random.nextDouble() * 500;
            root = meld(root, node);
            if (i >= 300) {
                root = pairUp(root.child);
                root.sibling = null;
            }
        }
        return (long) root.priority;
    }

    public static void main(String[] args) {
        System.out.println(skipList(110_000));
        System.out.println(pairingHeap(91_000));
    }
}
