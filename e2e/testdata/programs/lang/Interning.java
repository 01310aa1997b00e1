/** Interned strings keep their identity while their table grows, and while their neighbours die. */
public class Interning {
    static String text(int i) { return (i % 3 == 0 ? "k" : i % 3 == 1 ? "\u00e9" : "\u4e16").concat(Integer.toString(i)); }

    public static void main(String[] args) {
        String[] kept = new String[1000];
        for (int i = 0; i < 5 * kept.length; i++) {
            String interned = text(i).intern();
            if (i % 5 == 0) kept[i / 5] = interned;
        }
        System.gc();
        int same = 0, adopted = 0;
        for (int i = 0; i < kept.length; i++) {
            if (text(5 * i).intern() == kept[i]) same++;
            String fresh = text(-1 - i);
            if (fresh.intern() == fresh) adopted++;
        }
        System.out.println(same + " " + adopted);
        System.out.println((kept[0] == "k0") + " " + (kept[1] == "\u4e165") + " " + (kept[2] == "\u00e910"));
        // The same bytes in two encodings, the empty string, and a char that class files spell with two bytes.
        System.out.println(new String("\u4141").intern().length() + " " + new String("AA").intern().length());
        System.out.println((new String().intern() == "") + " " + (new String(new char[1]).intern() == "\0"));
    }
}
