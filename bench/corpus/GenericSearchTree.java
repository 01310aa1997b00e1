import java.util.Random;

/** A generic binary search tree with Comparable keys, filled and probed. */
public class GenericSearchTree {
    static class Tree<K extends Comparable<K>, V> {
        private class Node {
            private K key;
            private V value;
            private Node left;
            private Node right;
        }

        private Node root;

        void put(K key, V value) {
            root = put(root, key, value);
        }

        private Node put(Node node, K key, V value) {
            if (node == null) {
                node = new Node();
                node.key = key;
            }
            int order = key.compareTo(node.key);
            if (order < 0) {
                node.left = put(node.left, key, value);
            } else if (order > 0) {
                node.right = put(node.right, key, value);
            } else {
                node.value = value;
            }
            return node;
        }

        V get(K key) {
            Node current = root;
            while (current != null) {
                int order = key.compareTo(current.key);
                if (order == 0) {
                    return current.value;
                }
                current = order < 0 ? current.left : current.right;
            }
            return null;
        }
    }

    static long integers(int count) {
        Tree<Integer, Long> tree = new Tree<>();
        Random random = new Random(1);
        long sum = 0;
        for (int i = 0; i < count; i++) {
            tree.put(random.nextInt(5000), (long) i);
            Long found = tree.get(random.nextInt(5000));
            if (found != null) {
                sum += found;
            }
        }
        return sum;
    }

    static long words(int count) {
        Tree<String, Integer> tree = new Tree<>();
        for (int i = 0; i < count; i++) {
            String word = Integer.toString(i * 613 % 997, 26);
            Integer seen = tree.get(word);
            tree.put(word, seen == null ? 1 : seen + 1);
        }
        return tree.get("0");
    }

    public static void main(String[] args) {
        System.out.println(integers(32_000));
        System.out.println(words(13_000));
    }
}
