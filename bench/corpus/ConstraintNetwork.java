import java.util.ArrayList;
import java.util.List;

/** Constraint solving: propagation along a chain and map colouring. */
public class ConstraintNetwork {
    static class Variable {
        private int value;
        final List<Variable> neighbours = new ArrayList<>();

        int getValue() {
            return value;
        }

        void setValue(int value) {
            this.value = value;
        }
    }

    interface Constraint {
        void enforce();
    }

    record Equal(Variable from, Variable to) implements Constraint {
        @Override
        public void enforce() {
            to.setValue(from.getValue());
        }
    }

    record Scale(Variable from, Variable to, int factor) implements Constraint {
        @Override
        public void enforce() {
            to.setValue((from.getValue() * factor + 1) % 10007);
        }
    }

    static long propagate(int rounds) {
        List<Constraint> plan = new ArrayList<>();
        Variable first = new Variable();
        Variable last = first;
        for (int i = 0; i < 60; i++) {
            Variable next = new Variable();
            plan.add(i % 3 == 0 ? new Scale(last, next, i + 2) : new Equal(last, next));
            last = next;
        }
        for (int round = 0; round < rounds; round++) {
            first.setValue(last.getValue() + round);
            for (int i = 0; i < plan.size(); i++) {
                plan.get(i).enforce();
            }
        }
        return last.getValue();
    }

    static long colour(int regions) {
        List<Variable> map = new ArrayList<>();
        long total = 0;
        for (int i = 0; i < regions; i++) {
            Variable region = new Variable();
            region.neighbours.addAll(map.subList(Math.max(0, i - 1 - i % 7), i));
            boolean clash;
            do {
                region.setValue(region.getValue() + 1);
                clash = false;
                for (Variable other : region.neighbours) {
                    clash |= other.getValue() == region.getValue();
                }
            } while (clash);
            map.add(region);
            total += region.getValue();
        }
        return total;
    }

    public static void main(String[] args) {
        System.out.println(propagate(8400));
        System.out.println(colour(20_000));
    }
}
