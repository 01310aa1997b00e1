/** Open addressing: a counting map of ints and a set of longs. */
public class ProbingTables {
    private final int[] keys = new int[1 << 13], counts = new int[1 << 13];
    private final int mask = keys.length - 1;
    private int size;

    int slot(int key) {
        int h = key * 0x9E3779B9;
        int i = (h ^ (h >>> 16)) & mask;
        while (keys[i] != 0 && keys[i] != key) {
            i = (i + 1) & mask;
        }
        return i;
    }

    void increment(int key) {
        int i = slot(key);
        if (keys[i] == 0) {
            keys[i] = key;
            size++;
        }
        counts[i]++;
    }

    static boolean add(long[] table, long key) {
        int index = (int) (key % table.length);
        for (int step = 1; table[index] != 0L; step++) {
            if (table[index] == key) {
                return false;
            }
            index = (index + step) % table.length;
        }
        table[index] = key;
        return true;
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int round = 1; round <= 55; round++) {
            ProbingTables map = new ProbingTables();
            long[] set = new long[10007];
            for (int i = 1; i <= 12000; i++) {
                map.increment(i * round % 5003 + 1);
                sum += map.counts[map.slot(i)];
            }
            for (long i = 1; i <= 14000; i++) {
                if (add(set, (i * i % 14009 + 1) * (i % 2 + 104729))) {
                    sum++;
                }
                if (i == 7000) {
                    java.util.Arrays.fill(set, 0L);
                }
            }
            sum += map.size;
        }
        System.out.println(sum);
    }
}
