import java.util.*;
import java.util.function.*;

/** Programs that change their ways once they are warm. */
public class Phases {
    private static long step(int operation, long x) {
        return switch (operation) {
            case 0 -> x + 7;
            case 1 -> x * 3;
            case 2 -> x ^ x >>> 7;
            case 3 -> x - 11;
            case 4 -> Long.rotateLeft(x, 5);
            case 5 -> ~x;
            case 6 -> x ^ x << 9;
            default -> x + (x >> 3);
        };
    }

    public static long newCases() {
        long x = 1;
        for (int cases = 1; cases <= 8; cases++) {
            int[] program = new Random(cases).ints(64, 0, cases).toArray();
            for (int i = 0; i < 30_000_000; i++) x = step(program[i & 63], x);
        }
        return x;
    }

    private static long total(Collection<Integer> numbers, IntUnaryOperator function) {
        long sum = 0;
        for (int number : numbers) sum += function.applyAsInt(number);
        return sum;
    }

    public static long newReceivers() {
        List<Integer> numbers = new Random(1).ints(500, 0, 1 << 20).boxed().toList();
        List<Collection<Integer>> collections =
                List.of(new ArrayList<>(numbers), new ArrayDeque<>(numbers), new LinkedList<>(numbers), new TreeSet<>(numbers));
        List<IntUnaryOperator> functions = List.of(x -> x + 1, x -> x * x, x -> x >> 2, Integer::bitCount);
        long sum = 0;
        for (Collection<Integer> collection : collections) {
            for (IntUnaryOperator function : functions) {
                for (int i = 0; i < 8000; i++) sum += total(collection, function);
            }
        }
        return sum;
    }

    public static long newKeys() {
        List<IntFunction<Object>> keys = List.of(i -> i, i -> "key" + i, i -> i * 0.5, i -> List.of(i, 1), i -> "\u043a" + i);
        long sum = 0;
        for (IntFunction<Object> key : keys) {
            Map<Object, Integer> counts = new HashMap<>();
            for (int i = 0; i < 3_000_000; i++) sum += counts.merge(key.apply(i & 1023), 1, Integer::sum);
        }
        return sum;
    }
}
