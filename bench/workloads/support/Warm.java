import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/** Calls the main method of the workload named again and again. Prints what it prints, once, and then the time of a warm round. */
public class Warm {
    static final long LEAST_NANOSECONDS = 2_000_000_000L;
    static final int LEAST_ROUNDS = 5;

    public static void main(String[] args) throws ReflectiveOperationException {
        if (args.length != 1) {
            throw new IllegalArgumentException("the only argument is the name of a workload");
        }
        Method main = Class.forName(args[0]).getMethod("main", String[].class);
        PrintStream out = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true));

        List<Long> times = new ArrayList<>();
        String first = null;
        for (long total = 0; total < LEAST_NANOSECONDS || times.size() < LEAST_ROUNDS; ) {
            printed.reset();
            long start = System.nanoTime();
            main.invoke(null, (Object) new String[0]);
            long taken = System.nanoTime() - start;
            times.add(taken);
            total += taken;
            if (first == null) {
                first = printed.toString();
            }
            Check.that(printed.toString().equals(first), "every round prints the same");
        }
        List<Long> later = times.subList(times.size() / 2, times.size());
        later.sort(null);
        long median = (later.get((later.size() - 1) / 2) + later.get(later.size() / 2)) / 2;
        out.print(first);
        out.println("warm round: " + median + " ns, the median of the last " + later.size() + " of " + times.size());
    }
}
