/** Hand-made linked lists: reversal, traversal and merge sort. */
public class LinkedChains {
    static final class Node {
        final int value;
        Node next;

        Node(int value, Node next) {
            this.value = value;
            this.next = next;
        }
    }

    static Node build(int length) {
        return length == 0 ? null : new Node(length * 7919 % 1009, build(length - 1));
    }

    static long reverse(int rounds) {
        Node head = build(200);
        long sum = 0;
        for (int round = 0; round < rounds; round++) {
            Node previous = null;
            while (head != null) {
                Node next = head.next;
                head.next = previous;
                previous = head;
                head = next;
            }
            head = previous;
            for (Node node = head; node != null; node = node.next) {
                sum += node.value;
            }
        }
        return sum;
    }

    static Node merge(Node a, Node b) {
        if (a == null || b == null) {
            return a == null ? b : a;
        }
        if (a.value <= b.value) {
            a.next = merge(a.next, b);
            return a;
        }
        b.next = merge(a, b.next);
        return b;
    }

    static Node sort(Node head) {
        if (head == null || head.next == null) {
            return head;
        }
        Node slow = head;
        for (Node fast = head.next; fast != null && fast.next != null; fast = fast.next.next) {
            slow = slow.next;
        }
        Node second = slow.next;
        slow.next = null;
        return merge(sort(head), sort(second));
    }

    static long mergeSort(int rounds) {
        long sum = 0;
        for (int i = 0; i < rounds; i++) {
            sum += sort(build(50 + i % 50)).next.value;
        }
        return sum;
    }

    public static void main(String[] args) {
        System.out.println(reverse(32_000));
        System.out.println(mergeSort(4100));
    }
}
