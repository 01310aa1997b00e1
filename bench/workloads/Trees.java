import java.util.Random;

/** Allocation and collection: an immutable balanced tree, with old versions kept alive for a while. */
public class Trees {
    static final int ROUNDS = 120_000;
    static final long EXPECTED = 6979995485L;

    static final class Node {
        final int key;
        final int height;
        final Node left;
        final Node right;

        Node(Node left, int key, Node right) {
            this.key = key;
            this.left = left;
            this.right = right;
            height = 1 + Math.max(height(left), height(right));
        }
    }

    public static void main(String[] args) {
        Random random = new Random(9);
        Node[] versions = new Node[1000];
        Node tree = null;
        for (int round = 0; round < ROUNDS; round++) {
            tree = insert(tree, random.nextInt(100_000));
            versions[round % versions.length] = tree;
        }
        Check.that(tree.height < 24, "the tree is balanced");
        Check.result(EXPECTED, sum(tree) + sum(versions[versions.length / 2]));
    }

    static int height(Node node) {
        return node == null ? 0 : node.height;
    }

    static long sum(Node node) {
        return node == null ? 0 : sum(node.left) + node.key + sum(node.right);
    }

    static Node insert(Node node, int key) {
        if (node == null) {
            return new Node(null, key, null);
        } else if (key < node.key) {
            return balance(insert(node.left, key), node.key, node.right);
        } else if (key > node.key) {
            return balance(node.left, node.key, insert(node.right, key));
        }
        return node;
    }

    static Node balance(Node left, int key, Node right) {
        int tilt = height(left) - height(right);
        if (tilt > 1) {
            Node inner = left.right;
            if (height(left.left) >= height(inner)) {
                return new Node(left.left, left.key, new Node(inner, key, right));
            }
            return new Node(new Node(left.left, left.key, inner.left), inner.key, new Node(inner.right, key, right));
        }
        if (tilt < -1) {
            Node inner = right.left;
            if (height(right.right) >= height(inner)) {
                return new Node(new Node(left, key, inner), right.key, right.right);
            }
            return new Node(new Node(left, key, inner.left), inner.key, new Node(inner.right, right.key, right.right));
        }
        return new Node(left, key, right);
    }
}
