import java.util.Random;

/** Megamorphic calls: evaluates syntax trees of eight kinds of node, through an interface and an abstract class. */
public class Formulas {
    static final int ROUNDS = 2600;
    static final long EXPECTED = -783159841626952394L;

    interface Formula {
        int evaluate(int[] variables);
    }

    record Constant(int value) implements Formula {
        public int evaluate(int[] variables) {
            return value;
        }
    }

    record Variable(int index) implements Formula {
        public int evaluate(int[] variables) {
            return variables[index];
        }
    }

    record Negation(Formula operand) implements Formula {
        public int evaluate(int[] variables) {
            return -operand.evaluate(variables);
        }
    }

    record Choice(Formula test, Formula ifPositive, Formula otherwise) implements Formula {
        public int evaluate(int[] variables) {
            return (test.evaluate(variables) > 0 ? ifPositive : otherwise).evaluate(variables);
        }
    }

    abstract static class Binary implements Formula {
        private final Formula left;
        private final Formula right;

        Binary(Formula left, Formula right) {
            this.left = left;
            this.right = right;
        }

        abstract int apply(int a, int b);

        @Override
        public int evaluate(int[] variables) {
            return apply(left.evaluate(variables), right.evaluate(variables));
        }
    }

    static class Sum extends Binary {
        Sum(Formula left, Formula right) {
            super(left, right);
        }

        @Override
        int apply(int a, int b) {
            return a + b;
        }
    }

    static class Product extends Binary {
        Product(Formula left, Formula right) {
            super(left, right);
        }

        @Override
        int apply(int a, int b) {
            return a * b;
        }
    }

    static class Remainder extends Binary {
        Remainder(Formula left, Formula right) {
            super(left, right);
        }

        @Override
        int apply(int a, int b) {
            return b == 0 ? a : a % b;
        }
    }

    static class Maximum extends Binary {
        Maximum(Formula left, Formula right) {
            super(left, right);
        }

        @Override
        int apply(int a, int b) {
            return Math.max(a, b);
        }
    }

    public static void main(String[] args) {
        Random random = new Random(11);
        int[] cells = random.ints(64, -100, 100).toArray();
        Formula[] formulas = new Formula[cells.length];
        for (int i = 0; i < formulas.length; i++) {
            formulas[i] = grow(random, 6, cells.length);
        }
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            for (int i = 0; i < cells.length; i++) {
                cells[i] = (formulas[i].evaluate(cells) + round) % 1000;
                checksum = 31 * checksum + cells[i];
            }
        }
        Check.result(EXPECTED, checksum);
    }

    static Formula grow(Random random, int depth, int variables) {
        if (depth == 0) {
            return random.nextBoolean() ? new Constant(random.nextInt(19) - 9) : new Variable(random.nextInt(variables));
        }
        Formula a = grow(random, depth - 1, variables);
        Formula b = grow(random, depth - 1, variables);
        return switch (random.nextInt(6)) {
            case 0 -> new Sum(a, b);
            case 1 -> new Product(a, b);
            case 2 -> new Remainder(a, b);
            case 3 -> new Maximum(a, b);
            case 4 -> new Negation(a);
            default -> new Choice(grow(random, depth / 2, variables), a, b);
        };
    }
}
