// flags: -Xbatch
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.*;

/** What compiled code asks of a Class, mostly one that is not a constant. */
public class HotMirrors {
    static class C1 {}
    static class C2 extends C1 {}
    static class C3 extends C2 {}
    static class C4 extends C3 implements RandomAccess {}
    static class C5 extends C4 {}
    static class C6 extends C5 {}
    static class C7 extends C6 {}
    static class C8 extends C7 {}
    static class C9 extends C8 {}
    static class C10 extends C9 {}

    static final Class<?>[] CLASSES = {
        Object.class, int.class, void.class, C1.class, C4.class, C9.class, C10.class, RandomAccess.class, List.class, Collection.class,
        Serializable.class, Object[].class, C1[].class, C10[].class, int[].class, List[].class, Collection[].class, Object[][].class,
    };
    static final Object[] OBJECTS = {
        null, new Object(), new C1(), new C9(), new C10(), new ArrayList<>(), new C10[0], new int[0], new int[0][], new List<?>[0],
    };

    static final Class<?> LAMBDA = ((Runnable) () -> {}).getClass();

    private static class LateSuper {}
    private static final class Late extends LateSuper {}

    static char mark(boolean holds) { return holds ? 'x' : '.'; }

    static char ofObject(Class<?> c, Object o) { return mark(c.isInstance(o)); }

    static char ofItsClass(Class<?> c, Object o) { return mark(o != null && c.isAssignableFrom(o.getClass())); }

    static char ofClass(Class<?> c, Class<?> other) { return mark(c.isAssignableFrom(other)); }

    static char ofConstant(Object o) { return mark(o != null && C4.class.isAssignableFrom(o.getClass()) && !int.class.isInstance(o)); }

    static String traits(Class<?> c) {
        return "" + mark(c.isArray()) + mark(c.isInterface()) + mark(c.isPrimitive()) + mark(c.isHidden()) + " " + c.getModifiers()
            + " " + c.getSuperclass();
    }

    static String traitsOfConstants() {
        return mark(C4.class.isHidden()) + " " + C4.class.getModifiers() + " " + C10[].class.getModifiers() + " " + mark(LAMBDA.isHidden());
    }

    static String arrayOf(Class<?> c, int length) {
        try {
            Object array = Array.newInstance(c, length);
            int last = Array.getLength(array) - 1;
            return array.getClass().getName() + last + (last < 0 ? "" : Array.get(array, last) + "").replace('\0', '0');
        } catch (RuntimeException e) {
            return e.getClass().getName();
        }
    }

    static String table() {
        StringBuilder text = new StringBuilder();
        for (Class<?> c : CLASSES) {
            for (Object o : OBJECTS) text.append(ofObject(c, o)).append(ofItsClass(c, o)).append(ofConstant(o));
            text.append(' ');
            for (Class<?> other : CLASSES) text.append(ofClass(c, other));
            text.append(' ').append(traits(c));
            for (int length : new int[] {0, 3, -1}) text.append(' ').append(arrayOf(c, length));
            text.append('\n');
        }
        for (Class<?> c : List.of(byte.class, char.class, long.class)) text.append(arrayOf(c, 9)).append(' ');
        for (int i = 0; i < 20; i++) traitsOfConstants();
        text.append(traitsOfConstants()).append('\n');
        return text.toString();
    }

    public static void main(String[] args) {
        for (int i = 0; i < 100; i++) table();
        System.out.print(table());
        System.out.println(traits(LAMBDA).substring(0, 4) + " " + traits(Late.class) + " " + arrayOf(Late.class, 2));
        System.out.println(arrayOf(long.class, 100_000) + " " + arrayOf(null, 1) + " " + arrayOf(byte.class, Integer.MIN_VALUE));
        try {
            ofClass(Object.class, null);
        } catch (NullPointerException e) {
            System.out.println("null is refused");
        }
    }
}
