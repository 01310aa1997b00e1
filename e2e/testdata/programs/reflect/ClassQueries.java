import java.lang.reflect.*;
import java.util.*;

/** What a Class says of itself: names, modifiers, nesting, nests, sealing, and lookup by name. */
public class ClassQueries {
    interface Body { Object run() throws Throwable; }

    static void show(String label, Body body) {
        try {
            System.out.println(label + ": " + Arrays.deepToString(new Object[] {body.run()}));
        } catch (Throwable e) {
            System.out.println(label + " threw " + e + (e.getCause() == null ? "" : " caused by " + e.getCause()));
        }
    }

    sealed interface Shape permits Dot, Open {}
    record Dot(int x, List<String> tags) implements Shape {}
    static non-sealed class Open implements Shape {}
    protected abstract class Inner<T extends Number> extends Open implements Comparable<T> {}
    private enum Colour { RED { }, GREEN }
    @interface Note {}
    static class Lazy { static { System.out.println("Lazy initialised"); } }
    static class Broken { static { if (true) throw new IllegalStateException("broken"); } }

    static final Object IN_INITIALISER = new Object() {};
    final Object inConstructor;

    ClassQueries() { inConstructor = new Object() {}; }

    public static void main(String[] args) {
        class Local {}
        for (Class<?> c : List.of(void.class, int[].class, Colour[][].class, Object.class, ClassQueries.class, Shape.class,
                Dot.class, Inner.class, Colour.class, Colour.RED.getClass(), Note.class, Local.class, IN_INITIALISER.getClass(),
                new ClassQueries().inConstructor.getClass())) {
            show(c.getName(), () -> new Object[] {c.getSimpleName(), c.getCanonicalName(), c.getModifiers(), c.getGenericSuperclass(),
                c.getGenericInterfaces(), c.getComponentType(), c.getTypeParameters()});
            show("  kind", () -> List.of(c.isInterface(), c.isArray(), c.isPrimitive(), c.isRecord(), c.isEnum(), c.isHidden(),
                c.isAnonymousClass(), c.isLocalClass(), c.isMemberClass()));
            show("  place", () -> new Object[] {c.getDeclaringClass(), c.getEnclosingClass(), c.getEnclosingMethod(),
                c.getEnclosingConstructor(), c.getNestHost(), c.getPermittedSubclasses(), c.getRecordComponents(), c.getSigners()});
        }
        show("member classes", ClassQueries.class::getDeclaredClasses);
        show("members of an array", () -> new Object[] {int[].class.getDeclaredClasses(), int[].class.getDeclaredMethods(),
            int.class.getDeclaredFields(), int[].class.getConstructors()});
        show("nest", Dot.class::getNestMembers);
        show("nestmates", () -> List.of(Dot.class.isNestmateOf(Local.class), Dot.class.isNestmateOf(String.class)));
        show("accessor", () -> Dot.class.getRecordComponents()[1].getAccessor().toGenericString());
        show("component type", () -> Dot.class.getRecordComponents()[1].getGenericType());
        show("assignable", () -> List.of(Object.class.isAssignableFrom(int.class), long.class.isAssignableFrom(int.class),
            int.class.isAssignableFrom(int.class), Object.class.isAssignableFrom(Shape.class), Cloneable.class.isAssignableFrom(int[].class),
            Object[].class.isAssignableFrom(int[].class), Shape[].class.isAssignableFrom(Dot[].class), int.class.isInstance(1)));
        show("assignable from null", () -> Object.class.isAssignableFrom(null));
        show("interned name", () -> Lazy.class.getName() == "ClassQueries$Lazy");
        show("the VM's own fields", () -> Arrays.stream(java.lang.invoke.MethodHandles.class.getClass().getDeclaredFields())
            .anyMatch(f -> f.getName().startsWith("vm")));

        ClassLoader app = ClassQueries.class.getClassLoader();
        for (String name : new String[] {"[[I", "[Ljava.lang.String;", "[LMissing;", "[V", "[", "int", "java/lang/String", "", "a..b",
                "a.Missing", "Ljava.lang.String;", "ClassQueries$Lazy", null}) {
            show("forName " + name, () -> Class.forName(name, false, app));
        }
        show("boot loader", () -> Class.forName("a.Missing", false, null));
        show("initialising", () -> Class.forName("ClassQueries$Lazy"));
        show("failing", () -> Class.forName("ClassQueries$Broken"));
        show("failing again", () -> Class.forName("ClassQueries$Broken"));
    }
}
