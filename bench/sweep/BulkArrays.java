import java.util.*;

public class BulkArrays {
    private static long copyFillAndCompare(int length, int times) {
        int[] numbers = new Random(1).ints(length).toArray(), scratch = new int[length];
        String[] names = new String[length];
        long sum = 0;
        for (int i = 0; i < times; i++) {
            Arrays.fill(scratch, i);
            System.arraycopy(numbers, 0, scratch, 0, length / 2);
            Arrays.fill(names, "name");
            sum += Arrays.mismatch(numbers, scratch) + Arrays.hashCode(scratch) + Arrays.copyOf(names, length - 1).length;
            if (Arrays.equals(numbers, numbers.clone())) sum++;
        }
        return sum;
    }

    public static long smallArrays() {
        return copyFillAndCompare(12, 10_000_000);
    }

    public static long largeArrays() {
        return copyFillAndCompare(50_000, 8000);
    }

    public static long sorts() {
        Random random = new Random(1);
        long sum = 0;
        for (int i = 0; i < 4; i++) {
            long[] times = random.longs(400_000).toArray();
            double[] prices = random.doubles(400_000).toArray();
            List<Integer> boxes = new ArrayList<>(random.ints(100_000).boxed().toList());
            Arrays.sort(times);
            Arrays.sort(prices);
            boxes.sort(Comparator.reverseOrder());
            sum += times[1000] + (long) (prices[1000] * 1e9) + boxes.get(1000);
        }
        return sum;
    }
}
