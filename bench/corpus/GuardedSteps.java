/** Exceptions thrown, wrapped and caught, with finally blocks and resources. */
public class GuardedSteps {
    static class Refused extends Exception {
        private static final long serialVersionUID = 1;

        Refused(String message) {
            super(message);
        }
    }

    static class Lease implements AutoCloseable {
        static int open;
        static long closed;

        Lease() {
            open++;
        }

        int use(int value) {
            return value % 10 + open;
        }

        @Override
        public void close() {
            open--;
            closed++;
        }
    }

    static int attempt(int request, int depth) throws Refused {
        if (depth > 0) {
            return attempt(request, depth - 1) + 1;
        }
        if (request % 6 == 0) {
            throw new Refused("request " + request);
        }
        return request & 15;
    }

    static long retries(int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            try {
                sum += attempt(i, 4);
            } catch (Refused e) {
                sum += new IllegalStateException("gave up", e).getCause().getMessage().length();
            } finally {
                sum++;
            }
        }
        return sum;
    }

    static long resources(int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            try (Lease outer = new Lease(); Lease inner = new Lease()) {
                sum += outer.use(i) * inner.use(i + 1);
            }
        }
        return sum + Lease.closed;
    }

    static long badNumbers(int count) {
        String[] inputs = {"12", "-407", "9x", "65536", "0", "77", "31415"};
        long sum = 0;
        for (int i = 0; i < count; i++) {
            try {
                sum += 1_000_000 / Integer.parseInt(inputs[i % inputs.length]);
            } catch (NumberFormatException | ArithmeticException e) {
                sum--;
            }
        }
        return sum;
    }

    public static void main(String[] args) {
        System.out.println(retries(120_000));
        System.out.println(resources(280_000));
        System.out.println(badNumbers(38_000));
    }
}
