/** Quicksort with Hoare's and Lomuto's partitions. */
public class PartitionSorts {
    static void hoare(int[] a, int lo, int hi) {
        int i = lo, j = hi, pivot = a[(lo + hi) >>> 1];
        while (i <= j) {
            while (a[i] < pivot) {
                i++;
            }
            while (a[j] > pivot) {
                j--;
            }
            if (i <= j) {
                int t = a[i];
                a[i++] = a[j];
                a[j--] = t;
            }
        }
        if (lo < j) {
            hoare(a, lo, j);
        }
        if (i < hi) {
            hoare(a, i, hi);
        }
    }

    static void swap(int[] a, int i, int j) {
        int t = a[i];
        a[i] = a[j];
        a[j] = t;
    }

    static void lomuto(int[] a, int low, int high) {
        if (low >= high) {
            return;
        }
        int pivot = a[high], i = low - 1;
        for (int j = low; j < high; j++) {
            if (a[j] <= pivot) {
                i++;
                swap(a, i, j);
            }
        }
        swap(a, i + 1, high);
        lomuto(a, low, i);
        lomuto(a, i + 2, high);
    }

    public static void main(String[] args) {
        long seed = 42, checksum = 0;
        for (int round = 0; round < 25; round++) {
            int[] a = new int[10000];
            for (int i = 0; i < a.length; i++) {
                seed = (seed * 1103515245 + 12345) & 0x7fffffff;
                a[i] = (int) (seed % 1000000);
            }
            int[] b = a.clone();
            hoare(a, 0, a.length - 1);
            lomuto(b, 0, b.length - 1);
            for (int i = 0; i < a.length; i++) {
                checksum = (checksum * 31 + a[i] + b[i]) % 1000000007;
            }
        }
        System.out.println(checksum);
    }
}
