import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Everyday HashMap idioms with Integer, Long and String keys. */
public class MapIdioms {
    static final Map<Long, Integer> CHAIN_LENGTHS = new HashMap<>();

    static long pairSums(int rounds) {
        long pairs = 0;
        for (int round = 0; round < rounds; round++) {
            HashMap<Integer, Integer> seen = new HashMap<>();
            for (int i = 0; i < 300; i++) {
                int value = (i * 37 + round) % 211;
                pairs += seen.getOrDefault(200 - value, 0);
                seen.put(value, seen.getOrDefault(value, 0) + 1);
            }
            for (Map.Entry<Integer, Integer> entry : seen.entrySet()) {
                pairs += entry.getKey() * entry.getValue();
            }
        }
        return pairs;
    }

    static int chainLength(long n) {
        if (n == 1) {
            return 1;
        }
        if (CHAIN_LENGTHS.containsKey(n)) {
            return CHAIN_LENGTHS.get(n);
        }
        int length = 1 + chainLength(n % 2 == 0 ? n / 2 : 3 * n + 1);
        CHAIN_LENGTHS.put(n, length);
        return length;
    }

    static long memoized(int limit) {
        CHAIN_LENGTHS.clear();
        int longest = 0;
        for (int i = 1; i <= limit; i++) {
            longest = Math.max(longest, chainLength(i));
        }
        return longest;
    }

    static long anagrams(int count) {
        Map<String, List<String>> groups = new HashMap<>();
        for (int i = 0; i < count; i++) {
            String word = Long.toString(i * 7919L + 50_000, 12);
            char[] letters = word.toCharArray();
            Arrays.sort(letters);
            groups.computeIfAbsent(new String(letters), key -> new ArrayList<>()).add(word);
        }
        groups.values().removeIf(group -> group.size() < 2);
        return groups.size();
    }

    public static void main(String[] args) {
        System.out.println(pairSums(200));
        System.out.println(memoized(23_000));
        System.out.println(anagrams(22_000));
    }
}
