import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;

/** A checkcast or an instanceof loads its class for the first object, and not for any number of nulls before. */
public class NullTypeTests {
    public static class Cast {}
    public static class Tested {}
    public static class Element {}

    public static class User implements Function<Object, Integer> {
        static int test(Object o, int below) {
            Object cast = (Cast) o, array = (Element[]) (o == null ? o : null);
            return below + (o instanceof Tested ? 100 : 0) + (cast == null ? 1 : 10) + (array == null ? 0 : 1000);
        }

        public Integer apply(Object o) {
            int sum = 0;
            for (int i = 0; i < 20_000; i++) sum += test(o, 0);
            return sum;
        }
    }

    static final class Telling extends ClassLoader {
        Telling() { super(null); }

        @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
            System.out.println("loading " + name);
            try (InputStream in = NullTypeTests.class.getResourceAsStream(name + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Exception {
        Telling loader = new Telling();
        var user = (Function<Object, Integer>) loader.loadClass("NullTypeTests$User").getConstructor().newInstance();
        System.out.println("null: " + user.apply(null));
        try {
            user.apply("text");
        } catch (ClassCastException e) {
            System.out.println("a string is refused");
        }
        System.out.println("an object: " + user.apply(loader.loadClass("NullTypeTests$Cast").getConstructor().newInstance()));
        System.out.println("null again: " + user.apply(null));
    }
}
