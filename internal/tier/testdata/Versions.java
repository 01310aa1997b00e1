class Versions {
    static int unchanging(int x) { return x < 0 ? -x : x; }
    static int exitsOnce(int x) { return x < 0 ? -x : x; }
    static int changesItsWays(int x) { return x < 0 ? -x : x; }

    static void warm() {
        for (int i = 1; i <= 3000; i++) check(i);
    }

    static void check(int i) {
        if (unchanging(i) != i || exitsOnce(i == 2000 ? -i : i) != i || changesItsWays(i < 1500 ? i : -i) != i) {
            throw new AssertionError(i);
        }
    }
}
