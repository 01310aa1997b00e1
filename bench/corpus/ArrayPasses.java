/** Everyday passes over arrays: fills, sums, extremes, prefix sums and windows. */
public class ArrayPasses {
    static long sum(int[] values) {
        long total = 0;
        for (int v : values) {
            total += v;
        }
        return total;
    }

    static int spread(int[] values) {
        int min = Integer.MAX_VALUE, max = Integer.MIN_VALUE;
        for (int i = 0; i < values.length; i++) {
            if (values[i] < min) {
                min = values[i];
            }
            if (values[i] > max) {
                max = values[i];
            }
        }
        return max - min;
    }

    static long bestRun(int[] values) {
        long best = 0, current = 0;
        for (int v : values) {
            current = Math.max(v, current + v);
            best = Math.max(best, current);
        }
        return best;
    }

    static int heavyWindows(int[] values, int n, int width) {
        long[] prefix = new long[n + 1];
        for (int i = 0; i < n; i++) {
            prefix[i + 1] = prefix[i] + values[i];
        }
        int count = 0;
        for (int i = width; i <= n; i++) {
            if (prefix[i] - prefix[i - width] > 0) {
                count++;
            }
        }
        return count;
    }

    public static void main(String[] args) {
        int[] values = new int[10000];
        long checksum = 0;
        for (int round = 0; round < 160; round++) {
            for (int i = 0; i < values.length; i++) {
                values[i] = (i * 31 + round) % 1000 - 500;
            }
            checksum += sum(values) + spread(values) + bestRun(values) + heavyWindows(values, values.length, 20);
        }
        System.out.println(checksum);
    }
}
