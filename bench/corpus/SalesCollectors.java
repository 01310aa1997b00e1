import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reports on sales made with stream collectors. */
public class SalesCollectors {
    record Sale(int id, String region, String product, int units, double price) {
        double revenue() {
            return units * price;
        }
    }

    static final String[] REGIONS = {"north", "south", "east", "west", "centre"};
    static final List<Sale> SALES = IntStream.range(0, 300)
            .mapToObj(i -> new Sale(i, REGIONS[i * i % 5], "item" + i % 23, 1 + i % 9, 2.5 + i % 40))
            .collect(Collectors.toList());

    static long grouping(int rounds) {
        long sum = 0;
        for (int i = 0; i < rounds; i++) {
            Map<String, Double> revenue = SALES.stream()
                    .collect(Collectors.groupingBy(Sale::region, Collectors.summingDouble(Sale::revenue)));
            Map<Boolean, Long> bulk = SALES.stream()
                    .collect(Collectors.partitioningBy(sale -> sale.units() > 5, Collectors.counting()));
            sum += revenue.get("north").longValue() + bulk.get(true);
        }
        return sum;
    }

    static long ranking(int rounds) {
        long sum = 0;
        for (int i = 0; i < rounds; i++) {
            sum += SALES.stream()
                    .collect(Collectors.toMap(Sale::product, Sale::units, Integer::sum, LinkedHashMap::new))
                    .entrySet().stream()
                    .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                    .limit(5)
                    .mapToInt(Map.Entry::getValue)
                    .sum();
        }
        return sum;
    }

    static long labelling(int rounds) {
        long sum = 0;
        for (int i = 0; i < rounds; i++) {
            int least = i % 40;
            sum += SALES.stream()
                    .filter(sale -> sale.price() > least)
                    .map(Sale::product)
                    .distinct()
                    .map(String::toUpperCase)
                    .collect(Collectors.joining(", ", "[", "]"))
                    .length();
        }
        return sum;
    }

    public static void main(String[] args) {
        System.out.println(grouping(230));
        System.out.println(ranking(280));
        System.out.println(labelling(410));
    }
}
