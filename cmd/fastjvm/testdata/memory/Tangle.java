import java.util.*;

/** Keeps a random tree of many classes, which has nearly as many paths as objects, and deep in it one large list. */
public class Tangle {
    static class Heavy { byte[] payload = new byte[4000]; }

    static class Pairs {
        record A(Object a, Object b) { } record B(Object a, Object b) { } record C(Object a, Object b) { } record D(Object a, Object b) { }
        record E(Object a, Object b) { } record F(Object a, Object b) { } record G(Object a, Object b) { } record H(Object a, Object b) { }
        record I(Object a, Object b) { } record J(Object a, Object b) { } record K(Object a, Object b) { } record L(Object a, Object b) { }
        record M(Object a, Object b) { } record N(Object a, Object b) { } record O(Object a, Object b) { } record P(Object a, Object b) { }
    }

    static Object root;

    public static void main(String[] args) throws Exception {
        List<Heavy> heavy = new ArrayList<>();
        for (int i = 0; i < 5000; i++) {
            heavy.add(new Heavy());
        }
        Class<?>[] pairs = Pairs.class.getDeclaredClasses();
        Random random = new Random(1);
        ArrayDeque<Object> parts = new ArrayDeque<>(List.of(heavy));
        for (int i = 0; i < 200_000; i++) {
            parts.add(new int[0]);
        }
        while (parts.size() > 1) {
            Object a = parts.remove(), b = parts.remove();
            parts.add(pairs[random.nextInt(pairs.length)].getDeclaredConstructors()[0].newInstance(a, b));
        }
        root = parts.remove();
    }
}
