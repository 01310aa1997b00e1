/** Each public method shows one thing that the closures of optimized code do. */
class Closures {
    public static void fillAsOneClosure(int[] a, int n, int x) { for (int i = 0; i < n; i++) a[i] = x; }
    public static int carryBetweenBlocks(int a, int b) { return (a > b ? a - b : b * 2) + 1; }

    static void warm() {
        for (int i = 0; i < 10; i++) {
            fillAsOneClosure(new int[20], 20, i); carryBetweenBlocks(i, 5);
        }
    }
}
