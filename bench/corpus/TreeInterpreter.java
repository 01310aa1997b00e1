/** An interpreter that runs statements and expressions by virtual calls. */
public class TreeInterpreter {
    abstract static class Node {
        abstract long evaluate(long[] frame);
    }

    static class Leaf extends Node {
        private final int slot;

        Leaf(int slot) {
            this.slot = slot;
        }

        @Override
        long evaluate(long[] frame) {
            return frame[slot];
        }
    }

    static class Binary extends Node {
        private final char operator;
        private final Node left;
        private final Node right;

        Binary(char operator, Node left, Node right) {
            this.operator = operator;
            this.left = left;
            this.right = right;
        }

        @Override
        long evaluate(long[] frame) {
            long a = left.evaluate(frame);
            long b = right.evaluate(frame);
            return switch (operator) {
                case '+' -> a + b;
                case '*' -> a * b;
                case '%' -> a % b;
                default -> b;
            };
        }
    }

    static Node constant(long value) {
        return new Node() {
            @Override
            long evaluate(long[] frame) {
                return value;
            }
        };
    }

    static Node assign(int slot, Node value) {
        return new Node() {
            @Override
            long evaluate(long[] frame) {
                return frame[slot] = value.evaluate(frame);
            }
        };
    }

    static long interpret(int steps) {
        Node mixed = new Binary('+', new Binary('*', new Leaf(1), constant(31)), new Leaf(0));
        Node[] block = {
            assign(1, new Binary('%', mixed, constant(1_000_003))),
            assign(0, new Binary('+', new Leaf(0), constant(1)))
        };
        long[] frame = new long[2];
        while (frame[0] < steps) {
            for (Node statement : block) {
                statement.evaluate(frame);
            }
        }
        return frame[1];
    }

    public static void main(String[] args) {
        System.out.println(interpret(680_000));
    }
}
