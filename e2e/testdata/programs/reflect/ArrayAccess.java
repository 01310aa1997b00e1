import java.lang.reflect.Array;
import java.util.*;

/** java.lang.reflect.Array, for every pair of element type and value type. */
public class ArrayAccess {
    interface Body { Object run() throws Throwable; }

    static void show(String label, Body body) {
        try {
            System.out.println(label + ": " + Arrays.deepToString(new Object[] {body.run()}));
        } catch (Throwable e) {
            System.out.println(label + " threw " + e + (e.getCause() == null ? "" : " caused by " + e.getCause()));
        }
    }

    static String attempt(Body body) {
        try {
            return String.valueOf(body.run());
        } catch (Throwable e) {
            return e instanceof IllegalArgumentException ? "-" : e.toString();
        }
    }

    public static void main(String[] args) {
        Object[] values = {true, (byte) -2, 'c', (short) -300, 1 << 24 | 1, Long.MIN_VALUE + 1, 1.5f, 0.1};
        for (Class<?> type : List.of(boolean.class, byte.class, char.class, short.class, int.class, long.class, float.class, double.class, Number.class)) {
            Object a = Array.newInstance(type, 3);
            List<String> row = new ArrayList<>();
            for (Object value : values) row.add(attempt(() -> { Array.set(a, 1, value); return Array.get(a, 1); }));
            for (Body set : List.<Body>of(() -> { Array.setBoolean(a, 2, true); return 0; }, () -> { Array.setByte(a, 2, (byte) -5); return 0; },
                    () -> { Array.setChar(a, 2, '\uff00'); return 0; }, () -> { Array.setShort(a, 2, (short) -7); return 0; },
                    () -> { Array.setInt(a, 2, -8); return 0; }, () -> { Array.setLong(a, 2, -9); return 0; },
                    () -> { Array.setFloat(a, 2, -1.25f); return 0; }, () -> { Array.setDouble(a, 2, -2.5); return 0; })) {
                row.add(attempt(() -> { set.run(); return Array.get(a, 2).hashCode(); }));
            }
            for (Body get : List.<Body>of(() -> Array.getBoolean(a, 1), () -> Array.getByte(a, 1), () -> Array.getChar(a, 1),
                    () -> Array.getShort(a, 1), () -> Array.getInt(a, 1), () -> Array.getLong(a, 1), () -> Array.getFloat(a, 1),
                    () -> Array.getDouble(a, 1))) {
                row.add(attempt(get));
            }
            System.out.println(type + " " + row + " " + Array.getLength(a));
        }
        show("null array", () -> Array.getLength(null));
        show("not an array", () -> Array.get("x", 0));
        show("not primitive", () -> Array.getInt(new Integer[1], 0));
        show("set not primitive", () -> { Array.setInt(new Integer[1], 0, 1); return 0; });
        show("below", () -> Array.get(new int[1], -1));
        show("beyond", () -> { Array.set(new Object[1], 1, ""); return 0; });
        show("null into primitive", () -> { Array.set(new int[1], 0, null); return 0; });
        show("string into primitive", () -> { Array.set(new int[1], 0, ""); return 0; });
        show("wrong element", () -> { Array.set(new String[1], 0, 1); return 0; });
        show("negative", () -> Array.newInstance(int.class, -1));
        show("void", () -> Array.newInstance(void.class, 1));
        show("no type", () -> Array.newInstance(null, 1));
        show("multi", () -> Array.newInstance(long[].class, 2, 1));
        show("multi negative", () -> Array.newInstance(int.class, 0, -3));
        show("no dimensions", () -> Array.newInstance(int.class, new int[0]));
        show("too many dimensions", () -> Array.newInstance(int[].class, new int[255]));
        show("most dimensions", () -> Array.newInstance(int.class, new int[255]).getClass().getName().length());
    }
}
