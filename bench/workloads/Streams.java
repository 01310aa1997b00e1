import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.summingLong;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Streams, lambdas and collectors: reports on a table of sales. */
public class Streams {
    static final int ROUNDS = 28;
    static final long EXPECTED = 2674974654738610645L;

    static final List<String> REGIONS = List.of("north", "east", "south", "west", "overseas");

    record Sale(int id, String region, String customer, int month, long cents, List<String> tags) {}

    public static void main(String[] args) {
        Random random = new Random(16);
        Prose prose = new Prose(16, 300);
        List<Sale> sales = IntStream.range(0, 5000)
                .mapToObj(id -> new Sale(id, REGIONS.get(random.nextInt(REGIONS.size())), prose.word(),
                        random.nextInt(12), random.nextInt(100_000), List.of(prose.word(), prose.word())))
                .toList();
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            checksum = 31 * checksum + report(sales, round % 12).hashCode();
        }
        Check.result(EXPECTED, checksum);
    }

    static String report(List<Sale> sales, int month) {
        Map<String, Long> byRegion = sales.stream().collect(groupingBy(Sale::region, TreeMap::new, summingLong(Sale::cents)));
        long total = sales.stream().mapToLong(Sale::cents).sum();
        Check.that(byRegion.values().stream().reduce(0L, Long::sum) == total, "the regions add up to the total");

        String best = sales.stream()
                .filter(sale -> sale.month() == month)
                .sorted(Comparator.comparingLong(Sale::cents).reversed().thenComparingInt(Sale::id))
                .map(Sale::customer)
                .distinct()
                .limit(10)
                .collect(joining(", "));
        Map<Integer, Long> tagLengths = sales.stream()
                .filter(sale -> sale.cents() > 50_000)
                .flatMap(sale -> sale.tags().stream())
                .collect(groupingBy(String::length, TreeMap::new, counting()));
        int squares = IntStream.rangeClosed(1, 10_000).filter(n -> n % 12 == month).map(n -> n * n % 97).sum();
        return byRegion + best + tagLengths + squares;
    }
}
