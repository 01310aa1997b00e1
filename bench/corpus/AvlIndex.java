/** An AVL tree: insertion with rotations and a recursive walk. */
public class AvlIndex {
    static final class Node {
        int key;
        int height = 1;
        Node left;
        Node right;

        Node(int key) {
            this.key = key;
        }
    }

    static int height(Node node) {
        return node == null ? 0 : node.height;
    }

    static Node update(Node node) {
        node.height = 1 + Math.max(height(node.left), height(node.right));
        return node;
    }

    static Node rotateRight(Node node) {
        Node top = node.left;
        node.left = top.right;
        top.right = update(node);
        return update(top);
    }

    static Node rotateLeft(Node node) {
        Node top = node.right;
        node.right = top.left;
        top.left = update(node);
        return update(top);
    }

    static Node insert(Node node, int key) {
        if (node == null) {
            return new Node(key);
        } else if (key < node.key) {
            node.left = insert(node.left, key);
        } else if (key > node.key) {
            node.right = insert(node.right, key);
        }
        int balance = height(node.left) - height(node.right);
        if (balance > 1) {
            node.left = key > node.left.key ? rotateLeft(node.left) : node.left;
            return rotateRight(node);
        } else if (balance < -1) {
            node.right = key < node.right.key ? rotateRight(node.right) : node.right;
            return rotateLeft(node);
        }
        return update(node);
    }

    static int countBelow(Node node, int limit) {
        if (node == null) {
            return 0;
        }
        return (node.key < limit ? 1 : 0) + countBelow(node.left, limit) + countBelow(node.right, limit);
    }

    static long insertAll(int count) {
        Node root = null;
        long sum = 0;
        for (int i = 0; i < count; i++) {
            int key = i * 389 % 4093;
            root = insert(i % 2000 == 0 ? null : root, key);
            if (i % 40 == 0) {
                sum += countBelow(root, key);
            }
        }
        return sum;
    }

    public static void main(String[] args) {
        System.out.println(insertAll(65_000));
    }
}
