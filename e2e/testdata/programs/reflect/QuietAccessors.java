// releases: 21+
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;

/** Some members are called without method handles. Nothing may show which. */
public class QuietAccessors {
    enum Colour { RED, GREEN }

    enum Broken {
        ONLY;
        static { if (true) throw new IllegalStateException(); }
    }

    static void show(Callable<Object> call) {
        try {
            System.out.println(call.call());
        } catch (Exception e) {
            System.out.println(e);
        }
    }

    static boolean hasNativeAccessor(Throwable t) {
        return Arrays.toString(t.getStackTrace()).contains("NativeAccessor");
    }

    public static void main(String[] args) throws Exception {
        System.out.println(Colour.RED);
        Method values = Colour.class.getMethod("values");
        show(() -> Arrays.toString((Object[]) values.invoke("ignored")));
        show(() -> values.invoke(null, 1));
        show(() -> ArrayList.class.getConstructor().newInstance());
        show(() -> ArrayList.class.getConstructor().newInstance(1, 2));
        show(() -> hasNativeAccessor(Error.class.getConstructor().newInstance()));
        try {
            Broken.class.getMethod("values").invoke(null);
        } catch (ExceptionInInitializerError e) {
            System.out.println(hasNativeAccessor(e.getCause()));
        }
    }
}
