import java.util.Arrays;
import java.util.Random;

/** Integer arrays and unpredictable branches: quicksort, merge sort and the library's sort. */
public class Sorting {
    static final int ROUNDS = 12;
    static final long EXPECTED = -5547813243317090740L;

    public static void main(String[] args) {
        Random random = new Random(2);
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            int[] numbers = new int[40_000];
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] = random.nextInt(1_000_000);
            }
            int[] quick = numbers.clone();
            quicksort(quick, 0, quick.length - 1);
            int[] merged = numbers.clone();
            mergeSort(merged, new int[merged.length], 0, merged.length);
            Arrays.sort(numbers);
            Check.that(Arrays.equals(numbers, quick) && Arrays.equals(numbers, merged), "the sorts agree");
            checksum = 31 * checksum + Arrays.hashCode(numbers);
        }
        Check.result(EXPECTED, checksum);
    }

    static void quicksort(int[] a, int low, int high) {
        if (low >= high) {
            return;
        }
        int pivot = a[(low + high) >>> 1];
        int i = low;
        int j = high;
        while (i <= j) {
            while (a[i] < pivot) {
                i++;
            }
            while (a[j] > pivot) {
                j--;
            }
            if (i <= j) {
                swap(a, i++, j--);
            }
        }
        quicksort(a, low, j);
        quicksort(a, i, high);
    }

    static void swap(int[] a, int i, int j) {
        int first = a[i];
        a[i] = a[j];
        a[j] = first;
    }

    static void mergeSort(int[] a, int[] spare, int from, int to) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        mergeSort(a, spare, from, middle);
        mergeSort(a, spare, middle, to);
        int left = from;
        int right = middle;
        for (int k = from; k < to; k++) {
            if (right == to || left < middle && a[left] <= a[right]) {
                spare[k] = a[left++];
            } else {
                spare[k] = a[right++];
            }
        }
        System.arraycopy(spare, from, a, from, to - from);
    }
}
