import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Immutable cons lists: mapping, folding and the Towers of Hanoi. */
public class PersistentLists {
    record Cons<T>(T head, Cons<T> tail) {}

    static Cons<Integer> range(int from, int to) {
        return from >= to ? null : new Cons<>(from, range(from + 1, to));
    }

    static <T, R> Cons<R> map(Cons<T> list, Function<? super T, ? extends R> function) {
        return list == null ? null : new Cons<>(function.apply(list.head()), map(list.tail(), function));
    }

    static <T, A> A fold(Cons<T> list, A start, BiFunction<A, T, A> step) {
        A result = start;
        for (Cons<T> rest = list; rest != null; rest = rest.tail()) {
            result = step.apply(result, rest.head());
        }
        return result;
    }

    static long mapAndFold(int rounds) {
        long sum = 0;
        for (int i = 0; i < rounds; i++) {
            sum += fold(map(range(0, 40 + i % 20), x -> x * x), 0L, (total, x) -> total + x);
        }
        return sum;
    }

    static class Pegs {
        private final List<Cons<Integer>> pegs = Arrays.asList(range(0, 8), null, null);
        private int moves;

        void move(int disks, int from, int to, int spare) {
            if (disks == 0) {
                return;
            }
            move(disks - 1, from, spare, to);
            Cons<Integer> source = pegs.get(from);
            pegs.set(from, source.tail());
            pegs.set(to, new Cons<>(source.head(), pegs.get(to)));
            moves++;
            move(disks - 1, spare, to, from);
        }
    }

    static long towers(int rounds) {
        long moves = 0;
        for (int i = 0; i < rounds; i++) {
            Pegs pegs = new Pegs();
            pegs.move(8, 0, 2, 1);
            moves += pegs.moves;
        }
        return moves;
    }

    public static void main(String[] args) {
        System.out.println(mapAndFold(2600));
        System.out.println(towers(1100));
    }
}
