import java.util.HashMap;
import java.util.Map;

/**
 * The program of the pause measurement. It keeps as many megabytes alive as the argument says, half in trees and half
 * in a map of byte arrays. It replaces a part of them while it makes 500 MB of garbage, and then asks for a full collection.
 */
public class Pauses {
    static final int DEPTH = 9, TREE_BYTES = 1023 * 24, PAYLOAD = 80, ENTRY_BYTES = 160, ROUNDS = 4000;

    static final class Node {
        Node left, right;
        int depth;
    }

    static Object garbage;

    public static void main(String[] args) {
        int half = Integer.parseInt(args[0]) * 500_000;
        Node[] forest = new Node[half / TREE_BYTES];
        for (int i = 0; i < forest.length; i++) {
            forest[i] = tree(DEPTH);
        }
        int entries = half / ENTRY_BYTES;
        Map<Integer, byte[]> map = new HashMap<>();
        for (int i = 0; i < entries; i++) {
            map.put(i, payload(i));
        }

        for (int round = 0; round < ROUNDS; round++) {
            if (round % 4 == 0) {
                forest[round / 4 * 7919 % forest.length] = tree(DEPTH);
            }
            for (int i = 0; i < 25; i++) {
                int key = (int) ((round * 25 + i) * 7919L % entries);
                map.put(key, payload(key));
            }
            for (int i = 0; i < 120; i++) {
                garbage = new byte[1024];
            }
        }
        System.gc();

        for (Node tree : forest) {
            Check.that(count(tree) == 1023, "a tree is whole");
        }
        for (int key = 0; key < entries; key++) {
            Check.that(map.get(key)[0] == (byte) key, "an entry has its payload");
        }
    }

    static Node tree(int depth) {
        Node node = new Node();
        node.depth = depth;
        if (depth > 0) {
            node.left = tree(depth - 1);
            node.right = tree(depth - 1);
        }
        return node;
    }

    static byte[] payload(int key) {
        byte[] bytes = new byte[PAYLOAD];
        bytes[0] = (byte) key;
        return bytes;
    }

    static int count(Node node) {
        return node == null ? 0 : 1 + count(node.left) + count(node.right);
    }
}
