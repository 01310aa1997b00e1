// flags: -Xbatch
import java.io.Serializable;
import java.util.*;

/** Class.isInstance and isAssignableFrom in compiled code, for classes that are not constants. */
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

    static char mark(boolean holds) { return holds ? 'x' : '.'; }

    static char ofObject(Class<?> c, Object o) { return mark(c.isInstance(o)); }

    static char ofItsClass(Class<?> c, Object o) { return mark(o != null && c.isAssignableFrom(o.getClass())); }

    static char ofClass(Class<?> c, Class<?> other) { return mark(c.isAssignableFrom(other)); }

    static char ofConstant(Object o) { return mark(o != null && C4.class.isAssignableFrom(o.getClass()) && !int.class.isInstance(o)); }

    static String table() {
        StringBuilder text = new StringBuilder();
        for (Class<?> c : CLASSES) {
            for (Object o : OBJECTS) text.append(ofObject(c, o)).append(ofItsClass(c, o)).append(ofConstant(o));
            text.append(' ');
            for (Class<?> other : CLASSES) text.append(ofClass(c, other));
            text.append('\n');
        }
        return text.toString();
    }

    public static void main(String[] args) {
        for (int i = 0; i < 100; i++) table();
        System.out.print(table());
        try {
            ofClass(Object.class, null);
        } catch (NullPointerException e) {
            System.out.println("null is refused");
        }
    }
}
