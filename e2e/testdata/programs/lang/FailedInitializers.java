/** A later use of a class that could not be initialised still says where that failed. */
public class FailedInitializers {
    static class Broken {
        static int value = compute();

        static int compute() { throw new IllegalStateException("no value"); }
    }

    static int first() { return Broken.value; }

    static int second() { return Broken.value; }

    public static void main(String[] args) {
        try {
            first();
        } catch (ExceptionInInitializerError e) {
            System.out.println(e.getCause());
        }
        System.gc();
        try {
            second();
        } catch (NoClassDefFoundError e) {
            e.printStackTrace(System.out);
        }
    }
}
