// flags: -XX:-RestrictContended --add-exports java.base/jdk.internal.misc=ALL-UNNAMED
// javac: --add-exports java.base/jdk.internal.vm.annotation=ALL-UNNAMED --add-exports java.base/jdk.internal.misc=ALL-UNNAMED
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.Contended;

/** Which fields @Contended keeps two cache lines apart. */
public class PaddedFields {
    static class Fields {
        int plain, other;
        @Contended int alone;
        @Contended Object second;
        @Contended("pair") int left;
        @Contended("pair") long right;
    }

    static class Below extends Fields { int below; }

    static class Base { int base; }

    @Contended static class Whole extends Base { int first, last; }

    static class After extends Whole { int after; }

    static long offset(Class<?> c, String field) {
        for (; ; c = c.getSuperclass()) {
            try {
                return Unsafe.getUnsafe().objectFieldOffset(c.getDeclaredField(field));
            } catch (NoSuchFieldException e) {
                if (c == Object.class) throw new AssertionError(e);
            }
        }
    }

    static void show(Class<?> c, String pairs) {
        for (String pair : pairs.split(" ")) {
            String[] names = pair.split("-");
            System.out.println(pair + (Math.abs(offset(c, names[0]) - offset(c, names[1])) >= 128 ? " apart" : " together"));
        }
    }

    public static void main(String[] args) throws Exception {
        show(Below.class, "plain-other plain-alone alone-second second-left left-right right-below alone-below");
        show(After.class, "base-first first-last last-after");
        Class<?> cell = Class.forName("java.util.concurrent.atomic.Striped64$Cell");
        System.out.println("the library's own: " + (offset(cell, "value") >= 128));

        Fields fields = new Below();
        fields.second = "kept " + args.length;
        System.gc();
        System.out.println(fields.second);
    }
}
