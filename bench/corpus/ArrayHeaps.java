/** A binary heap as a priority queue, and heapsort. */
public class ArrayHeaps {
    private final long[] heap = new long[4096];
    private int size;

    void push(long value) {
        int i = size++;
        while (i > 0 && heap[(i - 1) / 2] > value) {
            heap[i] = heap[(i - 1) / 2];
            i = (i - 1) / 2;
        }
        heap[i] = value;
    }

    long pop() {
        long top = heap[0], last = heap[--size];
        int i = 0;
        while (2 * i + 1 < size) {
            int child = 2 * i + 1;
            if (child + 1 < size && heap[child + 1] < heap[child]) {
                child++;
            }
            if (heap[child] >= last) {
                break;
            }
            heap[i] = heap[child];
            i = child;
        }
        heap[i] = last;
        return top;
    }

    static void sink(int[] a, int root, int n) {
        while (true) {
            int left = 2 * root + 1, right = left + 1, largest = root;
            if (left < n && a[left] > a[largest]) {
                largest = left;
            }
            if (right < n && a[right] > a[largest]) {
                largest = right;
            }
            if (largest == root) {
                return;
            }
            int t = a[root];
            a[root] = a[largest];
            a[largest] = t;
            root = largest;
        }
    }

    public static void main(String[] args) {
        ArrayHeaps queue = new ArrayHeaps();
        long sum = 0;
        for (int round = 0; round < 45; round++) {
            int[] a = new int[4000];
            for (int i = a.length - 1; i >= 0; i--) {
                a[i] = (i * 7919 + round) % 10007;
                queue.push(a[i]);
                sink(a, i, a.length);
            }
            for (int end = a.length - 1; end >= 0; end--) {
                sum = sum * 31 + queue.pop() + a[0];
                a[0] = a[end];
                sink(a, 0, end);
            }
        }
        System.out.println(sum);
    }
}
