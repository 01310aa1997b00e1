import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Collections with strings as keys: counts words, ranks them, and completes prefixes from a sorted map. */
public class WordCount {
    static final int ROUNDS = 7;
    static final long EXPECTED = -1574067922540396268L;

    public static void main(String[] args) {
        Prose prose = new Prose(13, 3000);
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < 2000; i++) {
            lines.add(prose.sentence());
        }
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            Map<String, Integer> counts = count(lines);
            List<Map.Entry<String, Integer>> ranking = new ArrayList<>(counts.entrySet());
            ranking.sort(Map.Entry.<String, Integer>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()));
            checksum = 31 * checksum + ranking.hashCode();

            NavigableMap<String, Integer> sorted = new TreeMap<>(counts);
            Check.that(sorted.size() == counts.size(), "both maps hold every word");
            for (int i = 0; i < 200; i++) {
                String prefix = prose.word();
                for (int count : sorted.subMap(prefix, prefix + '~').values()) {
                    checksum += count;
                }
            }
        }
        Check.result(EXPECTED, checksum);
    }

    static Map<String, Integer> count(List<String> lines) {
        Map<String, Integer> counts = new HashMap<>();
        for (String line : lines) {
            for (String word : line.replace(".", "").toLowerCase(Locale.ROOT).split(" ")) {
                counts.merge(word, 1, Integer::sum);
            }
        }
        return counts;
    }
}
