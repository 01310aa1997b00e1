/** Symbolic differentiation and printing over sealed records. */
public class SealedAlgebra {
    sealed interface Term {}

    record Num(double value) implements Term {}

    record Var(String name) implements Term {}

    record Sum(Term left, Term right) implements Term {}

    record Product(Term left, Term right) implements Term {}

    static Term grow(int depth, int seed) {
        if (depth == 0) {
            return seed % 3 == 0 ? new Num(seed % 5) : new Var(seed % 2 == 0 ? "x" : "y");
        }
        Term left = grow(depth - 1, seed + 1);
        Term right = grow(depth - 1, seed * 2);
        return seed % 2 == 0 ? new Sum(left, right) : new Product(left, right);
    }

    static Term derive(Term term) {
        if (term instanceof Sum s) {
            return new Sum(derive(s.left()), derive(s.right()));
        } else if (term instanceof Product p) {
            return new Sum(new Product(derive(p.left()), p.right()), new Product(p.left(), derive(p.right())));
        }
        return new Num(term instanceof Var v && v.name().equals("x") ? 1 : 0);
    }

    static double evaluate(Term term, double x) {
        if (term instanceof Num n) {
            return n.value();
        } else if (term instanceof Sum s) {
            return evaluate(s.left(), x) + evaluate(s.right(), x);
        } else if (term instanceof Product p) {
            return evaluate(p.left(), x) * evaluate(p.right(), x);
        }
        return x;
    }

    static String show(Term term) {
        if (term instanceof Sum) {
            return "(" + show(((Sum) term).left()) + " + " + show(((Sum) term).right()) + ")";
        } else if (term instanceof Product) {
            return show(((Product) term).left()) + "*" + show(((Product) term).right());
        }
        return term instanceof Var v ? v.name() : String.valueOf((int) ((Num) term).value());
    }

    static long derivatives(int count) {
        double total = 0;
        for (int i = 0; i < count; i++) {
            total += evaluate(derive(grow(5, i % 100)), 0.5);
        }
        return (long) total;
    }

    static long printing(int count) {
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += show(grow(4, i % 100)).hashCode();
        }
        return total;
    }

    public static void main(String[] args) {
        System.out.println(derivatives(3400));
        System.out.println(printing(2600));
    }
}
