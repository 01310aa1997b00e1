import java.lang.invoke.MethodType;
import java.lang.reflect.*;
import java.util.*;

/** Calls static methods, each given as class.name(descriptor), with arguments that their callers never would. */
public class WildArguments {
    static final Random random = new Random(1);

    public static void main(String[] args) throws Exception {
        for (String key : args) {
            int dot = key.indexOf('.'), parenthesis = key.indexOf('(');
            Class<?>[] types = MethodType.fromMethodDescriptorString(key.substring(parenthesis), null).parameterArray();
            Method method = Class.forName(key.substring(0, dot).replace('/', '.')).getDeclaredMethod(key.substring(dot + 1, parenthesis), types);
            method.setAccessible(true);
            int checksum = 0;
            for (int round = 0; round < 150; round++) {
                Object[] arguments = Arrays.stream(types).map(WildArguments::any).toArray();
                Object result;
                try {
                    result = method.invoke(null, arguments);
                    // The library asks no more of this result, which differs between releases.
                    if (method.getName().equals("compress")) result = result.equals(((Short) arguments[4]).intValue());
                } catch (InvocationTargetException e) {
                    result = e.getCause().getClass().getName();
                }
                checksum = 31 * checksum + Arrays.deepHashCode(new Object[] {result, arguments});
            }
            System.out.println(key + " " + checksum);
        }
    }

    static Object any(Class<?> type) {
        int small = random.nextInt(8) == 0 ? random.nextInt(30) - 5 : random.nextInt(4);
        if (type == boolean.class) return random.nextBoolean();
        if (type == byte.class) return (byte) random.nextInt(2);
        if (type == char.class) return (char) (small * 50);
        if (type.isPrimitive()) return (short) small;
        if (random.nextInt(20) == 0) return null;
        if (type.isInstance("")) return Integer.toString(small);
        if (!type.isArray()) return type == Locale.class ? Locale.ROOT : null;
        Object array = Array.newInstance(type.componentType(), 2 * random.nextInt(8));
        for (int i = 0; i < Array.getLength(array); i++) Array.set(array, i, any(type.componentType()));
        return array;
    }
}
