import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** ArrayList at work: edits, lists of lists and backtracking. */
public class ListChores {
    static long edits(int rounds) {
        long sum = 0;
        for (int round = 0; round < rounds; round++) {
            ArrayList<Integer> list = new ArrayList<>();
            for (int i = 0; i < 80; i++) {
                list.add(i * round % 300);
            }
            list.removeIf(value -> value % 7 == 3);
            list.add(0, round);
            Collections.reverse(list);
            list.replaceAll(value -> value + 1);
            for (int i = 1; i < list.size(); i++) {
                if (list.get(i - 1) > list.get(i)) {
                    Collections.swap(list, i - 1, i);
                }
            }
            sum += list.indexOf(101) + Collections.max(list);
        }
        return sum;
    }

    static long triangle(int rounds) {
        long sum = 0;
        for (int round = 0; round < rounds; round++) {
            List<List<Long>> rows = new ArrayList<>();
            for (int i = 0; i < 25; i++) {
                List<Long> row = new ArrayList<>();
                for (int j = 0; j <= i; j++) {
                    row.add(j == 0 || j == i ? 1L : rows.get(i - 1).get(j - 1) + rows.get(i - 1).get(j));
                }
                rows.add(row);
            }
            sum += rows.get(24).get(round % 25);
        }
        return sum;
    }

    static void choose(int from, int remaining, List<Integer> chosen, List<List<Integer>> found) {
        if (remaining == 0) {
            found.add(new ArrayList<>(chosen));
            return;
        }
        for (int next = from; next <= remaining; next++) {
            chosen.add(next);
            choose(next + 1, remaining - next, chosen, found);
            chosen.remove(chosen.size() - 1);
        }
    }

    static long subsets(int rounds) {
        long total = 0;
        for (int round = 0; round < rounds; round++) {
            List<List<Integer>> found = new ArrayList<>();
            choose(1, 15 + round % 8, new ArrayList<>(), found);
            total += found.size();
        }
        return total;
    }

    public static void main(String[] args) {
        System.out.println(edits(650));
        System.out.println(triangle(380));
        System.out.println(subsets(630));
    }
}
