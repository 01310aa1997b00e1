import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;

/** Least-recently-used caches, hand-made and built on LinkedHashMap. */
public class RecentCaches {
    static class Entry {
        int key;
        Entry previous = this;
        Entry next = this;

        void unlink() {
            previous.next = next;
            next.previous = previous;
        }

        void linkAfter(Entry head) {
            next = head.next;
            previous = head;
            head.next.previous = this;
            head.next = this;
        }
    }

    static long handMade(int requests) {
        Map<Integer, Entry> index = new HashMap<>();
        Entry head = new Entry();
        Random random = new Random(4);
        long hits = 0;
        for (int i = 0; i < requests; i++) {
            int key = random.nextInt(400);
            Entry entry = index.get(key);
            if (entry != null) {
                entry.unlink();
                hits++;
            } else {
                entry = new Entry();
                entry.key = key;
                index.put(key, entry);
            }
            entry.linkAfter(head);
            if (index.size() > 256) {
                index.remove(head.previous.key);
                head.previous.unlink();
            }
        }
        return hits;
    }

    static long fromLibrary(int requests) {
        Map<Long, String> cache = new LinkedHashMap<>(16, 0.75f, true) {
            @Override
            protected boolean removeEldestEntry(Map.Entry<Long, String> eldest) {
                return size() > 200;
            }
        };
        long length = 0;
        for (long i = 0; i < requests; i++) {
            long key = i * i % 601;
            if (!cache.containsKey(key)) {
                cache.put(key, "page" + key);
            }
            length += cache.get(key).length();
        }
        return length;
    }

    public static void main(String[] args) {
        System.out.println(handMade(140_000));
        System.out.println(fromLibrary(81_000));
    }
}
