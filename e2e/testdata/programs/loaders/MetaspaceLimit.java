// flags: -XX:MaxMetaspaceSize=12m
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;

/** Classes that are kept exhaust the limit. Those that are dropped, or only softly reachable, make room. */
public class MetaspaceLimit {
    static class Empty {}

    static class Isolated extends ClassLoader {
        Class<?> define(byte[] data) { return defineClass(null, data, 0, data.length); }
    }

    public static void main(String[] args) throws Exception {
        byte[] data = MetaspaceLimit.class.getResourceAsStream("MetaspaceLimit$Empty.class").readAllBytes();
        List<Object> kept = new ArrayList<>();
        int fitted = 0;
        try {
            for (; fitted < 100_000; fitted++) kept.add(new Isolated().define(data));
        } catch (OutOfMemoryError e) {
            kept.clear();
            System.out.println(e.getMessage());
        }
        for (int i = 0; i < fitted + fitted / 2; i++) kept.add(new SoftReference<>(new Isolated().define(data)));
        System.out.println(((SoftReference<?>) kept.get(0)).get());
    }
}
