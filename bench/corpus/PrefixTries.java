import java.util.HashMap;
import java.util.Map;

/** Tries of words, with children in arrays and in maps. */
public class PrefixTries {
    static class ArrayNode {
        final ArrayNode[] children = new ArrayNode[26];
        int passes;
    }

    static class MapNode {
        final Map<Character, MapNode> children = new HashMap<>();
        boolean terminal;

        int words() {
            int total = terminal ? 1 : 0;
            for (MapNode child : children.values()) {
                total += child.words();
            }
            return total;
        }
    }

    static String word(int seed) {
        char[] letters = new char[4 + seed % 5];
        for (int i = 0; i < letters.length; i++) {
            seed = seed * 1103515245 + 12345;
            letters[i] = (char) ('a' + (seed >>> 16) % 26);
        }
        return new String(letters);
    }

    static long withArrays(int count) {
        ArrayNode root = new ArrayNode();
        long shared = 0;
        for (int i = 0; i < count; i++) {
            String word = word(i % 3000);
            ArrayNode node = root;
            for (int j = 0; j < word.length(); j++) {
                int index = word.charAt(j) - 'a';
                if (node.children[index] == null) {
                    node.children[index] = new ArrayNode();
                }
                node = node.children[index];
                shared += node.passes++;
            }
        }
        return shared;
    }

    static long withMaps(int count) {
        MapNode root = new MapNode();
        long total = 0;
        for (int i = 1; i <= count; i++) {
            MapNode node = root;
            for (char c : word(i % 500).toCharArray()) {
                node = node.children.computeIfAbsent(c, unused -> new MapNode());
            }
            node.terminal = true;
            if (i % 400 == 0) {
                total += root.words();
            }
        }
        return total;
    }

    public static void main(String[] args) {
        System.out.println(withArrays(63_000));
        System.out.println(withMaps(19_000));
    }
}
