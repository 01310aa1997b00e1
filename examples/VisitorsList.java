import java.util.ArrayList;
import java.util.Collection;
import java.util.Random;

/** Counts the distinct visitors in a web server's log, slowly. docs/profiling.md finds out why, and VisitorsSet is the fix. */
public class VisitorsList {
    public static void main(String[] args) {
        int requests = args.length > 0 ? Integer.parseInt(args[0]) : 100_000;
        Random random = new Random(1);
        Collection<String> visitors = new ArrayList<>();
        for (int i = 0; i < requests; i++) {
            remember(visitors, address(logLine(random)));
        }
        System.out.println(visitors.size() + " visitors in " + requests + " requests");
    }

    static String logLine(Random random) {
        return String.format("10.0.%d.%d GET /page/%d", random.nextInt(8), random.nextInt(256), random.nextInt(100));
    }

    static String address(String line) {
        return line.split(" ")[0];
    }

    static void remember(Collection<String> visitors, String address) {
        if (!visitors.contains(address)) {
            visitors.add(address);
        }
    }
}
