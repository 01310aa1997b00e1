/** Has calls, values and exceptions of every kind, to be traced. */
public class Traced {
    static int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }

    static double mix(long a, float b, char c, boolean d, String e, int[][] f, Class<?> g) { return a + b; }

    synchronized int divide(int by) { return 1 / by; }

    static native void missing();

    static int choose(int key) {
        switch (key) { case 1: case 2: case 3: key += 1000; }
        switch (key) { case 5: case 1001: return 1; default: return 0; }
    }

    static void dead(boolean b) {
        if (b) { Object gone = new int[1]; } else { int other = 1; }
        System.gc();
    }

    public static void main(String[] args) {
        if (args.length > 0) {
            System.out.println(fib(Integer.parseInt(args[0])));
            return;
        }
        fib(2);
        mix(1, 2, 'c', true, "two\nlines", new int[3][], String.class);
        try { new Traced().divide(0); } catch (ArithmeticException e) { }
        try { missing(); } catch (UnsatisfiedLinkError e) { }
        Thread.currentThread().setName("a]\nb");
        choose(1);
        dead(true);
    }
}
