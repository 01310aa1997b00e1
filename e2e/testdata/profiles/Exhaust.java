/** Fills the heap with objects that are unreachable once the error has left fill. */
public class Exhaust {
    static Object sink;

    static void garbage() { sink = new byte[2000]; }

    static void fill() {
        for (Object[] chain = null; ; garbage()) {
            Object[] link = new Object[250];
            link[0] = chain;
            chain = link;
        }
    }

    public static void main(String[] args) {
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> {});
        try {
            fill();
        } catch (OutOfMemoryError e) {
            if (args[0].equals("uncaught")) throw e;
            for (int i = 0; i < 20_000; i++) garbage();
        }
    }
}
