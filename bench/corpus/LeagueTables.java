import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Sorting objects with comparator chains, natural order and shuffles. */
public class LeagueTables {
    record Team(String name, int points, double rating) implements Comparable<Team> {
        @Override
        public int compareTo(Team other) {
            if (points != other.points) {
                return other.points - points;
            }
            return name.compareTo(other.name);
        }
    }

    static final List<Team> TEAMS = IntStream.range(0, 250)
            .mapToObj(i -> new Team((i % 2 == 0 ? "Club " : "club ") + i * 73 % 251, i * i % 41, i * 17 % 29 / 3.0))
            .toList();

    static long chained(int rounds) {
        Comparator<Team> order = Comparator.comparingInt(Team::points).reversed()
                .thenComparingDouble(Team::rating)
                .thenComparing(Team::name, String.CASE_INSENSITIVE_ORDER);
        long sum = 0;
        for (int round = 0; round < rounds; round++) {
            List<Team> table = new ArrayList<>(TEAMS);
            table.sort(order);
            sum += table.get(round % table.size()).points();
        }
        return sum;
    }

    static long natural(int rounds) {
        long sum = 0;
        for (int round = 0; round < rounds; round++) {
            Team[] table = TEAMS.toArray(new Team[0]);
            Arrays.sort(table);
            for (int i = round % 5; i < table.length; i += 5) {
                sum += Arrays.binarySearch(table, TEAMS.get(i));
            }
        }
        return sum;
    }

    static long shuffled(int rounds) {
        List<Integer> seeds = IntStream.range(0, 400).boxed().collect(Collectors.toList());
        Random random = new Random(8);
        long sum = 0;
        for (int round = 0; round < rounds; round++) {
            Collections.shuffle(seeds, random);
            sum += seeds.get(0);
            Collections.sort(seeds);
        }
        return sum;
    }

    public static void main(String[] args) {
        System.out.println(chained(96));
        System.out.println(natural(180));
        System.out.println(shuffled(140));
    }
}
