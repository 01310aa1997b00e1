/** Random number generators with their state in fields and in locals. */
public class RandomSources {
    private static int last = 42;
    private long state = 0x2545F4914F6CDD1DL;

    static double scaled(double max) {
        last = (last * 3877 + 29573) % 139968;
        return max * last / 139968;
    }

    long xorshift() {
        long x = state;
        x ^= x << 13;
        x ^= x >>> 7;
        x ^= x << 17;
        return state = x;
    }

    int below(int bound) {
        state = (state * 0x5DEECE66DL + 0xBL) & ((1L << 48) - 1);
        return (int) (state >>> 17) % bound;
    }

    static long lehmer(int draws) {
        long x = 1, sum = 0;
        for (int i = 0; i < draws; i++) {
            x = x * 48271 % 2147483647;
            sum += x & 0xFFFF;
        }
        return sum;
    }

    public static void main(String[] args) {
        RandomSources source = new RandomSources();
        int[] deck = new int[1000];
        java.util.Arrays.setAll(deck, i -> i);
        long mixed = 0;
        double total = 0;
        for (int round = 0; round < 700; round++) {
            for (int i = deck.length - 1; i > 0; i--) {
                int j = source.below(i + 1), card = deck[i];
                deck[i] = deck[j];
                deck[j] = card;
            }
            for (int i = 0; i < 1000; i++) {
                mixed ^= source.xorshift();
            }
            for (int i = 0; i < 1000; ++i) {
                total += scaled(100.0);
            }
            mixed += lehmer(2000) + deck[0];
        }
        System.out.println(mixed + " " + total);
    }
}
