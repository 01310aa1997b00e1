import java.util.Map;
import java.util.NavigableSet;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** Sorted maps and sets: an order book, room bookings and a glossary. */
public class OrderedBooks {
    static long orderBook(int orders) {
        TreeMap<Integer, Long> asks = new TreeMap<>();
        Random random = new Random(7);
        long turnover = 0;
        for (int i = 0; i < orders; i++) {
            int price = 900 + random.nextInt(200);
            if (random.nextBoolean()) {
                asks.merge(price, 10L, Long::sum);
            } else if (!asks.isEmpty() && asks.firstKey() <= price) {
                Map.Entry<Integer, Long> best = asks.pollFirstEntry();
                turnover += best.getKey() * best.getValue();
            }
        }
        return turnover;
    }

    static long bookings(int requests) {
        NavigableSet<Long> starts = new TreeSet<>();
        long accepted = 0;
        for (long i = 0; i < requests; i++) {
            long start = i * 104_729 % 50_021;
            Long before = starts.floor(start);
            Long after = starts.ceiling(start);
            if ((before == null || start - before >= 30) && (after == null || after - start >= 30)) {
                starts.add(start);
                accepted++;
            } else if (before != null) {
                starts.remove(before);
            }
        }
        return accepted;
    }

    static long glossary(int terms) {
        SortedMap<String, Integer> pages = new TreeMap<>();
        long sum = 0;
        for (int i = 0; i < terms; i++) {
            pages.putIfAbsent("term" + i * 31 % 800, i);
            if (i % 50 == 0) {
                for (var entry : pages.tailMap("term7").entrySet()) {
                    sum += entry.getValue() + entry.getKey().length();
                }
            }
        }
        return sum;
    }

    public static void main(String[] args) {
        System.out.println(orderBook(51_000));
        System.out.println(bookings(17_000));
        System.out.println(glossary(14_000));
    }
}
