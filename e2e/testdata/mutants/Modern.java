import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** A subject for mutation with the constants and attributes of recent class files. It touches nothing outside itself. */
@Modern.Note(value = "outer", colours = {Modern.Colour.RED})
public class Modern<T extends Comparable<T>> {
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.TYPE, ElementType.METHOD, ElementType.PARAMETER, ElementType.TYPE_USE, ElementType.RECORD_COMPONENT})
    @interface Note {
        String value() default "none";

        Colour[] colours() default {};
    }

    enum Colour { RED, GREEN }

    sealed interface Term permits Leaf, Pair {
        default int weight() { return twice(1); }

        private static int twice(int n) { return 2 * n; }
    }

    record Leaf(@Note long value, String name) implements Term {}

    record Pair<A extends Term>(A left, List<A> rest) implements Term {
        @Override
        public int weight() { return left.weight() + rest.size(); }
    }

    private T best;

    class Keeper {
        @Deprecated
        T offer(@Note("offered") T value) { return best = best == null || value.compareTo(best) > 0 ? value : best; }
    }

    @Note
    static long evaluate(Term term, Colour colour) {
        long base = term instanceof Leaf leaf ? leaf.value() : term.weight();
        return switch (colour) {
            case RED -> base + 1;
            case GREEN -> base * 2;
        };
    }

    public static long run() {
        Supplier<Modern<String>> make = Modern::new;
        Modern<String>.Keeper keeper = make.get().new Keeper();
        Function<String, Integer> length = String::length;
        long sum = 0;
        for (Colour colour : Colour.values()) {
            Leaf leaf = new Leaf(sum, "leaf " + colour + sum);
            Term pair = new Pair<>(leaf, List.of(leaf));
            LongSupplier captured = () -> evaluate(pair, colour) + evaluate(leaf, colour);
            LongSupplier anonymous = new LongSupplier() {
                public long getAsLong() { return leaf.hashCode() + (leaf.equals(pair) ? 1 : 2); }
            };
            sum += captured.getAsLong() + anonymous.getAsLong() + length.apply(keeper.offer(pair.toString()));
        }
        return sum;
    }
}
