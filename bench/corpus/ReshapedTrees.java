import java.util.Comparator;
import java.util.PriorityQueue;

/** Trees that change shape: a move-to-root search tree and a prefix code. */
public class ReshapedTrees {
    static class Node {
        int key;
        Node left;
        Node right;

        Node(int key, Node left, Node right) {
            this.key = key;
            this.left = left;
            this.right = right;
        }

        boolean isLeaf() {
            return left == null && right == null;
        }

        int cost(int depth) {
            return isLeaf() ? key * depth : left.cost(depth + 1) + right.cost(depth + 1);
        }
    }

    static Node balanced(int low, int high) {
        int middle = (low + high) >>> 1;
        return low > high ? null : new Node(middle, balanced(low, middle - 1), balanced(middle + 1, high));
    }

    static Node moveToRoot(Node root, int key) {
        if (key == root.key) {
            return root;
        }
        Node top;
        if (key < root.key) {
            top = moveToRoot(root.left, key);
            root.left = top.right;
            top.right = root;
        } else {
            top = moveToRoot(root.right, key);
            root.right = top.left;
            top.left = root;
        }
        return top;
    }

    static long lookups(int count) {
        Node root = balanced(0, 1023);
        int seed = 1;
        long sum = 0;
        for (int i = 0; i < count; i++) {
            seed = seed * 1664525 + 1013904223;
            root = moveToRoot(root, seed >>> 22);
            sum += root.left != null ? root.left.key : 0;
        }
        return sum;
    }

    static long coding(int rounds) {
        long bits = 0;
        for (int round = 0; round < rounds; round++) {
            PriorityQueue<Node> forest = new PriorityQueue<>(Comparator.comparing(node -> node.key));
            for (int symbol = 0; symbol < 40; symbol++) {
                forest.add(new Node(1 + symbol * round % 53, null, null));
            }
            while (forest.size() > 1) {
                Node a = forest.poll();
                Node b = forest.poll();
                forest.add(new Node(a.key + b.key, a, b));
            }
            bits += forest.peek().cost(0);
        }
        return bits;
    }

    public static void main(String[] args) {
        System.out.println(lookups(210_000));
        System.out.println(coding(500));
    }
}
