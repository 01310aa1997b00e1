import java.util.Arrays;
import java.util.Iterator;

/** A hand-made generic stack with an iterator and a chained hash table. */
public class OwnContainers {
    static class Pile<T> implements Iterable<T> {
        private Object[] items = new Object[4];
        private int size;

        void push(T item) {
            if (size == items.length) {
                items = Arrays.copyOf(items, size * 2);
            }
            items[size++] = item;
        }

        @Override
        public Iterator<T> iterator() {
            return new Iterator<>() {
                private int position = size;

                @Override
                public boolean hasNext() {
                    return position > 0;
                }

                @Override
                @SuppressWarnings("unchecked")
                public T next() {
                    return (T) items[--position];
                }
            };
        }
    }

    static class Link {
        Object key;
        int count;
        Link next;
    }

    static long stack(int rounds) {
        long sum = 0;
        for (int round = 0; round < rounds; round++) {
            Pile<Integer> pile = new Pile<>();
            for (int i = 0; i < 100; i++) {
                pile.push(i + round);
            }
            for (int value : pile) {
                sum += value;
            }
        }
        return sum;
    }

    static long table(int count) {
        Link[] buckets = new Link[509];
        long sum = 0;
        for (int i = 0; i < count; i++) {
            Object key = i % 3 == 0 ? String.valueOf(i % 700) : Integer.valueOf(i % 1100);
            int slot = (key.hashCode() & 0x7fffffff) % buckets.length;
            Link link = buckets[slot];
            while (link != null && !link.key.equals(key)) {
                link = link.next;
            }
            if (link == null) {
                link = new Link();
                link.key = key;
                link.next = buckets[slot];
                buckets[slot] = link;
            }
            sum += ++link.count;
        }
        return sum;
    }

    public static void main(String[] args) {
        System.out.println(stack(4100));
        System.out.println(table(300_000));
    }
}
