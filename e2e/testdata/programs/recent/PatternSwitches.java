// releases: 21+
import java.util.List;
import java.util.function.Function;

public class PatternSwitches {
    sealed interface Shape {}
    record Circle(int radius) implements Shape {}
    record Pair(Shape left, Shape right) implements Shape {}
    record Box<T>(T content) implements Shape {}
    enum Unit implements Shape { DOT, LINE { }, PLANE }
    enum Unused implements Shape { ONLY; static { System.out.println("Unused is initialised"); } }
    record Faulty(int value) { public int value() { throw new IllegalStateException("no value"); } }

    static String shape(Shape shape) {
        return switch (shape) {
            case Unused.ONLY -> "unused";
            case Circle(int r) when r > 10 -> "large circle";
            case Circle(int r) when r > 5 -> "circle";
            case Circle c -> "small " + c;
            case Unit.DOT -> "dot";
            case Unit.LINE -> "line";
            case Unit u -> "other unit";
            case Pair(Circle(var a), Circle(var b)) when a == b -> "twins";
            case Pair(Pair p, var rest) -> "deep " + shape(p);
            case Pair(var left, var right) -> "pair with " + right;
            case Box<?>(String s) -> "box of " + s;
            case Box<?> b -> "box";
        };
    }

    static String object(Object o) {
        return switch (o) {
            case null -> "null";
            case int[] a -> "ints " + a.length;
            case CharSequence[] a -> "texts";
            case Object[] a -> "objects";
            case Comparable<?> c when c instanceof Number -> "number";
            case CharSequence s -> "text";
            case Faulty(int value) -> "unreachable";
            default -> "other";
        };
    }

    static int text(String s) {
        return switch (s) {
            case "a", "\u00e9\0\ud83d\ude00" -> 1;
            case String t when t.length() > 3 -> 2;
            case "" -> 3;
            case null, default -> 4;
        };
    }

    static int integer(Integer i) {
        return switch (i) {
            case -1, 65536 -> 1;
            case Integer.MIN_VALUE -> 2;
            case Integer n when n > 100 -> 3;
            case Integer n -> 4;
        };
    }

    static int character(Character c) {
        return switch (c) {
            case 'a', '\uffff' -> 1;
            case Character d when Character.isDigit(d) -> 2;
            default -> 3;
        };
    }

    static int unit(Unit unit, boolean flag) {
        return switch (unit) {
            case null -> 0;
            case DOT -> 1;
            case Unit u when flag -> 2;
            case LINE -> 3;
            case Unit u -> 4;
        };
    }

    /** Prints each result, then sums them in code that gets hot on one input after another. */
    @SafeVarargs
    static <T> void check(Function<T, Object> f, T... inputs) {
        long sum = 0;
        for (T input : inputs) {
            try {
                System.out.print(f.apply(input) + "; ");
                for (int i = 0; i < 2000; i++) sum = sum * 31 + f.apply(input).hashCode();
            } catch (MatchException | NullPointerException e) {
                System.out.print(e.getClass().getName() + " from " + e.getCause() + "; ");
            }
        }
        System.out.println(sum);
    }

    public static void main(String[] args) {
        Shape one = new Circle(1);
        check(PatternSwitches::shape, new Circle(11), new Circle(6), one, Unit.DOT, Unit.LINE, Unit.PLANE, new Pair(one, one),
            new Pair(new Pair(one, one), one), new Pair(null, Unit.DOT), new Box<>("tea"), new Box<>(null), null);
        check(PatternSwitches::object, null, new int[2], new String[0], new Long[0], 1.5, "s", List.of(), new Faulty(1));
        check(PatternSwitches::text, new String("a"), "\u00e9\0\ud83d\ude00", "long text", "", "b", null);
        check(PatternSwitches::integer, -1, 65536, Integer.MIN_VALUE, 65535, 0, null);
        check(PatternSwitches::character, 'a', '\uffff', '7', 'b');
        check(u -> unit(u, false) * 10 + unit(u, true), null, Unit.DOT, Unit.LINE, Unit.PLANE);
        System.out.println(shape(Unused.ONLY));
    }
}
