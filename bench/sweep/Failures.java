public class Failures {
    public static long caughtFaults() {
        int[] few = new int[4];
        long sum = 0;
        for (int i = 0; i < 5_000_000; i++) {
            try {
                sum += few[i & 7] + 1;
            } catch (ArrayIndexOutOfBoundsException e) {
                sum += 2;
            }
        }
        return sum;
    }

    public static long badNumbers() {
        String[] fields = {"12", "n/a", "345", ""};
        long sum = 0;
        for (int i = 0; i < 800_000; i++) {
            try {
                sum += Integer.parseInt(fields[i & 3]);
            } catch (NumberFormatException e) {
                sum += e.getMessage().length();
            }
        }
        return sum;
    }

    private static int descend(int depth) {
        if (depth == 0) throw new IllegalStateException("at the bottom");
        return descend(depth - 1) + 1;
    }

    public static long deepTraces() {
        long sum = 0;
        for (int i = 0; i < 50_000; i++) {
            try {
                sum += descend(40);
            } catch (IllegalStateException e) {
                sum += i % 10 == 0 ? e.getStackTrace()[20].getMethodName().length() : 1;
            }
        }
        return sum;
    }
}
