import java.util.*;

/** String concatenation, and the methods that a record gets for free. */
public class ConcatAndRecords {
    interface Body { Object run() throws Throwable; }

    static void show(String label, Body body) {
        try {
            System.out.println(label + ": " + Arrays.deepToString(new Object[] {body.run()}));
        } catch (Throwable e) {
            System.out.println(label + " threw " + e + (e.getCause() == null ? "" : " caused by " + e.getCause()));
        }
    }

    static String escaped(String s) {
        StringBuilder out = new StringBuilder();
        for (char c : s.toCharArray()) out.append(c < ' ' || c > '~' ? "<" + Integer.toHexString(c) + ">" : String.valueOf(c));
        return out.toString();
    }

    static class Loud {
        final String name;
        Loud(String name) { this.name = name; }
        @Override public String toString() { System.out.println("  toString " + name); System.gc(); return name; }
        @Override public int hashCode() { System.out.println("  hashCode " + name); return 1; }
        @Override public boolean equals(Object o) { System.out.println("  equals " + name); return true; }
    }
    record Empty() {}
    record All(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text, Integer box, Double real, List<?> list) {}
    record Two(Loud first, Loud second) {}
    record Real(float f, double d) {}
    record Wide(char \u03b1) {}

    public static void main(String[] args) {
        boolean z = false; byte b = -128; char c = '\u00e9', wide = '\u20ac'; short s = -1; int i = Integer.MIN_VALUE; long j = Long.MIN_VALUE;
        float f = 1e10f; double d = Double.NaN; String none = null, empty = "", text = "text", greek = "\u03b1\ud83d"; Object nothing = null;
        show("primitives", () -> escaped(z + "|" + b + c + s + i + j + f + d + !z));
        show("nulls", () -> none + nothing + (Integer) nothing + (Float) nothing + (int[]) nothing + (Character) nothing);
        Boolean bz = true; Byte bb = b; Character bc = wide; Short bs = s; Integer bi = i; Long bj = j; Float bf = f; Double bd = d;
        show("boxes", () -> escaped("" + bz + bb + bc + bs + bi + bj + bf + bd));
        show("wide char", () -> escaped(text + wide + c + i));
        show("wide string", () -> escaped(c + greek + j + none));
        show("wide constant", () -> escaped("\u03a9\0" + i + "\u00ff\ud83d\ude00"));
        show("marks as text", () -> escaped("\1" + i + "\2a" + text + "\1"));
        show("stays compact", () -> (text + c).equals("text\u00e9"));
        show("fresh", () -> List.of("" + text != text, text + empty != text, empty + empty != empty, (empty + empty).isEmpty()));
        show("literals", () -> List.of("" + z == "false", "" + !z == "true", "" + d == "NaN", "" + f, "" + c == "\u00e9"));
        Loud a = new Loud("a"), unnamed = new Loud(null);
        show("objects in order", () -> text + a + i + unnamed + greek.length() + a);
        show("toString throws", () -> text + new Object() { @Override public String toString() { throw new IllegalStateException("no text"); } });
        String grown = "";
        for (int n = 0; n < 2000; n++) grown += n + (n == 1000 ? greek : ",");
        System.out.println("grown: " + grown.length() + " " + grown.hashCode());

        record Local(int n) {}
        All all = new All(true, b, 'c', s, i, j, f, d, none, 4, -0.0, List.of(1));
        for (Object r : List.of(new Empty(), all, new Local(-1), new Wide(wide))) {
            show("record", () -> List.of(escaped(r.toString()), r.hashCode(), r.equals(r), r.equals(null), r.equals(""), r.equals(new Empty())));
        }
        for (int changed = -1; changed < 12; changed++) {
            System.out.print(all.equals(new All(changed != 0, changed == 1 ? 0 : b, changed == 2 ? 'd' : 'c', changed == 3 ? 0 : s, changed == 4 ? 0 : i,
                changed == 5 ? 0 : j, changed == 6 ? 0 : f, changed == 7 ? 0 : d, changed == 8 ? "" : null, changed == 9 ? null : 4,
                changed == 10 ? 0.0 : -0.0, List.of(changed == 11 ? 2 : 1))) ? "=" : "x");
        }
        System.out.println();
        show("zeros", () -> List.of(new Real(0f, 0).equals(new Real(-0f, 0)), new Real(0f, 0).equals(new Real(0f, -0.0)),
            new Real(Float.NaN, 1).equals(new Real(Float.NaN, 1))));
        Two two = new Two(a, unnamed);
        show("order", () -> List.of(two.toString(), two.hashCode(), two.equals(new Two(new Loud("x"), new Loud("y")))));
    }
}
