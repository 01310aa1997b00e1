import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Lambdas at work: composition, Optional chains and listeners. */
public class FunctionChains {
    record Address(String city) {}

    record Account(int id, Address address) {}

    static <T> UnaryOperator<T> twice(UnaryOperator<T> step) {
        return value -> step.apply(step.apply(value));
    }

    static long composed(int count) {
        Function<Integer, Function<Integer, Integer>> adder = a -> b -> a + b;
        Function<Integer, Integer> pipeline = adder.apply(3)
                .andThen(twice(x -> x * 5 % 1013))
                .compose(x -> x / 2);
        Predicate<Integer> even = x -> x % 2 == 0;
        Predicate<Integer> wanted = even.negate().or(x -> x > 900).and(x -> x != 13);
        IntBinaryOperator mix = (a, b) -> a * 31 ^ b;
        int hash = 0;
        for (int i = 0; i < count; i++) {
            Integer value = pipeline.apply(i);
            if (wanted.test(value)) {
                hash = mix.applyAsInt(hash, value);
            }
        }
        return hash;
    }

    static Optional<Account> find(int id) {
        if (id % 5 == 0) {
            return Optional.empty();
        }
        return Optional.of(new Account(id, id % 3 == 0 ? null : new Address("Lisbon")));
    }

    static long optionals(int count) {
        long letters = 0;
        for (int i = 0; i < count; i++) {
            letters += find(i).filter(account -> account.id() % 7 != 0)
                    .map(Account::address)
                    .flatMap(address -> Optional.ofNullable(address.city()))
                    .orElseGet(() -> "unknown")
                    .length();
        }
        return letters;
    }

    static long listeners(int events) {
        long[] totals = new long[2];
        List<Consumer<Account>> listeners = new CopyOnWriteArrayList<>();
        listeners.add(account -> totals[0] += account.id());
        listeners.add(account -> totals[1]++);
        listeners.add(listeners.get(0).andThen(listeners.get(1)));
        for (int i = 0; i < events; i++) {
            Account account = new Account(i, null);
            listeners.forEach(listener -> listener.accept(account));
        }
        return totals[0] + totals[1];
    }

    public static void main(String[] args) {
        System.out.println(composed(43_000));
        System.out.println(optionals(60_000));
        System.out.println(listeners(70_000));
    }
}
