import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Primitive and boxed streams over ranges and generated values. */
public class NumberPipelines {
    static boolean isPrime(int n) {
        return IntStream.rangeClosed(2, (int) Math.sqrt(n)).noneMatch(divisor -> n % divisor == 0);
    }

    static long primes(int limit) {
        return IntStream.range(2, limit).filter(NumberPipelines::isPrime).asLongStream().sum();
    }

    static long triples(int count) {
        return IntStream.rangeClosed(1, count).boxed()
                .flatMap(a -> IntStream.range(1, 60).mapToObj(b -> new int[] {a % 60, b}))
                .filter(pair -> Math.sqrt(pair[0] * pair[0] + pair[1] * pair[1]) % 1 == 0)
                .count();
    }

    static long statistics(int rounds) {
        double[] samples = new Random(9).doubles(200).toArray();
        double total = 0;
        for (int i = 0; i < rounds; i++) {
            double mean = Arrays.stream(samples).average().orElse(0);
            total += DoubleStream.of(samples).map(x -> (x - mean) * (x - mean)).reduce(0, Double::sum);
            total += LongStream.iterate(i, x -> x * 3 % 1009).limit(100).summaryStatistics().getMax();
        }
        return (long) total;
    }

    static long boxed(int count) {
        return Stream.iterate(1, n -> n <= count, n -> n + 1)
                .map(n -> n * 3)
                .filter(n -> n % 2 == 0)
                .skip(10)
                .map(Integer::longValue)
                .reduce(0L, (a, b) -> a + b);
    }

    public static void main(String[] args) {
        System.out.println(primes(16_000));
        System.out.println(triples(2800));
        System.out.println(statistics(540));
        System.out.println(boxed(63_000));
    }
}
