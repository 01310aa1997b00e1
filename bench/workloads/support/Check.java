/** Makes a workload fail when it has computed something wrong. */
final class Check {
    private Check() {}

    static void that(boolean condition, String claim) {
        if (!condition) {
            throw new AssertionError("not true: " + claim);
        }
    }

    /** Prints a workload's result, which must be the one that OpenJDK computes. */
    static void result(long expected, long actual) {
        if (actual != expected) {
            throw new AssertionError("expected " + expected + " but got " + actual);
        }
        System.out.println(actual);
    }
}
