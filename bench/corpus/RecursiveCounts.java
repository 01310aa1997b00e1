/** Recursive counting with and without a memo: stairs, binomials, partitions and subsets. */
public class RecursiveCounts {
    private static long[][] memo;

    static long stairs(int n) {
        return n <= 1 ? 1 : stairs(n - 1) + stairs(n - 2);
    }

    static int choose(int n, int k) {
        if (k == 0 || k == n) {
            return 1;
        }
        return choose(n - 1, k - 1) + choose(n - 1, k);
    }

    static long partitions(int n, int largest) {
        if (n == 0) {
            return 1;
        }
        if (n < 0 || largest == 0) {
            return 0;
        }
        if (memo[n][largest] != 0) {
            return memo[n][largest];
        }
        return memo[n][largest] = partitions(n - largest, largest) + partitions(n, largest - 1);
    }

    static int subsets(int[] items, int index, int remaining) {
        if (index == items.length) {
            return remaining == 0 ? 1 : 0;
        }
        return subsets(items, index + 1, remaining) + subsets(items, index + 1, remaining - items[index]);
    }

    public static void main(String[] args) {
        int[] items = {3, 34, 4, 12, 5, 2, 9, 17, 21, 8, 6, 11, 14, 1};
        long sum = 0;
        for (int round = 0; round < 30; round++) {
            memo = new long[241][241];
            sum += stairs(21) + choose(17, 8) + partitions(240, 240) + subsets(items, 0, 20 + round);
        }
        System.out.println(sum);
    }
}
