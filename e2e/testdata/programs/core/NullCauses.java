import java.lang.invoke.MethodHandle;
import java.util.List;
import java.util.function.Supplier;

/** Helpful NullPointerException messages (JEP 358), in a class without the names of its locals. */
public class NullCauses {
    interface Action { void run() throws Throwable; }

    NullCauses next;
    int number;
    long wide;
    int[] ints = {0};
    NullCauses[] children = new NullCauses[200];
    static NullCauses none, some = new NullCauses();
    static boolean yes = true;
    static int sink;

    static void show(String label, Action action) {
        try {
            action.run();
            System.out.println(label + ": no exception");
        } catch (Throwable e) {
            System.out.println(label + ": " + e);
        }
    }

    static <T> T nothing() { return null; }
    static int zero() { return 0; }
    static NullCauses[] array() { return new NullCauses[1]; }
    void many(Object o, String s, StringBuilder b, String[][] t, long j, List<?> l, java.io.ObjectInput i, Integer n) {}

    static void parameter(long a, NullCauses b) { b.number = 1; }
    void parameterOfInstance(double a, int b, NullCauses c) { c.wide = 1; }
    void throughThis() { next.number++; }
    static void overwritten(NullCauses a) { a = none; a.number = 1; }
    static void overwrittenLater(NullCauses a) { a.number = 1; a = some; }
    static void overwrittenInThen(NullCauses a) { if (!yes) a = some; a.number = 1; }
    static void overwrittenInFirstArm(NullCauses a) { if (!yes) a = some; else sink++; a.number = 1; }
    static void overwrittenInLastArm(NullCauses a) { if (yes) sink++; else a = some; a.number = 1; }
    static void overwrittenInLoop(NullCauses a) { for (;;) { a.number = 1; a = a.next; } }
    static void overwrittenInArguments(NullCauses a) { a.equals(a = some); }
    static void overwrittenBeforeHandler(NullCauses a) {
        a = none;
        try { sink /= zero(); } catch (ArithmeticException e) { a.number = 1; }
    }
    static void incremented(NullCauses[] a, int i) { i++; a[i].number = 1; }
    static void assignedIndex(NullCauses[] a, int i) { i = i + 1; a[i].number = 1; }
    static void farParameter(long a, long b, long c, long d, long e, long f, long g, long h, long i, long j, long k,
            long l, long m, long n, long o, long p, long q, long r, long s, long t, long u, long v, long w, long x,
            long y, long z, long aa, long bb, long cc, long dd, long ee, long ff, NullCauses last) { last.number = 1; }

    static void actions() {
        show("baload", () -> { boolean[] a = null; yes = a[0]; });
        show("caload", () -> { char[] a = null; sink = a[0]; });
        show("saload", () -> { short[] a = null; sink = a[0]; });
        show("iaload", () -> { int[] a = null; sink = a[0]; });
        show("laload", () -> { long[] a = null; sink = (int) a[0]; });
        show("faload", () -> { float[] a = null; sink = (int) a[0]; });
        show("daload", () -> { double[] a = null; sink = (int) a[0]; });
        show("aaload", () -> { NullCauses[] a = null; none = a[0]; });
        show("bastore", () -> { byte[] a = null; a[0] = 1; });
        show("castore", () -> { char[] a = null; a[0] = 1; });
        show("sastore", () -> { short[] a = null; a[0] = 1; });
        show("iastore", () -> { int[] a = null; a[0] = 1; });
        show("lastore", () -> { long[] a = null; a[0] = 1; });
        show("fastore", () -> { float[] a = null; a[0] = 1; });
        show("dastore", () -> { double[] a = null; a[0] = 1; });
        show("aastore", () -> { Object[] a = null; a[0] = ""; });
        show("signature", () -> none.many(null, null, null, null, 0, null, null, null));
        show("String", () -> { String s = null; s.length(); });
        show("StringBuilder", () -> { StringBuilder s = null; s.append(s); });
        show("array clone", () -> { int[] a = null; a.clone(); });
        show("array of strings clone", () -> { String[] a = null; a.clone(); });
        show("private", () -> none.hidden());
        show("polymorphic", () -> { MethodHandle h = null; h.invokeExact(1L, "s"); });
        show("library", () -> "a".concat(null));
        show("native", () -> System.arraycopy(null, 0, null, 0, 0));
        show("method reference", () -> { java.util.function.ToIntFunction<String> f = String::length; f.applyAsInt(null); });
        show("own message", () -> { throw new NullPointerException("mine"); });
    }

    private void hidden() {}

    static void causes() {
        show("constant", () -> sink = ((NullCauses) null).number);
        show("cast", () -> sink = NullCauses.<NullCauses>nothing().number);
        show("either", () -> sink = (yes ? none : some).number);
        show("field of either", () -> sink = (yes ? some : none).next.number);
        show("element of either", () -> sink = (yes ? some.children : null)[0].number);
        show("either argument", () -> none.equals(yes ? some : none));
        show("either index", () -> sink = some.children[yes ? 1 : 2].number);
        show("bipush", () -> sink = some.children[100].number);
        show("sipush", () -> sink = some.children[199].number);
        show("computed index", () -> sink = some.children[zero() + 1].number);
        show("called index", () -> sink = some.children[zero()].number);
        show("element index", () -> sink = some.children[some.ints[0]].number);
        show("byte index", () -> { byte[] b = {0}; sink = some.children[b[0]].number; });
        show("element of call", () -> sink = array()[0].number);
        show("field of new", () -> sink = new NullCauses().next.number);
        show("element of new", () -> sink = (new NullCauses[1])[0].number);
        show("interface result", () -> { Supplier<String> s = () -> null; s.get().length(); });
        show("assignment", () -> { NullCauses n; sink = (n = none).number; });
        show("field assignment", () -> sink = (some.next = none).number);
        show("compound", () -> some.next.wide += 2);
        NullCauses chain = new NullCauses();
        for (int i = 0; i < 5; i++) {
            NullCauses first = new NullCauses();
            first.next = chain;
            NullCauses head = chain = first;
            show("chain", () -> sink = head.next.next.next.next.next.next.number);
        }
        show("deep arrays", () -> { int[][][][][][][] a = new int[1][1][1][1][1][1][]; sink = a[0][0][0][0][0][0][0]; });
        show("deep index", () -> { int[] i = {0}; sink = some.children[i[i[i[i[i[i[i[0]]]]]]]].number; });
        show("deep field index", () -> {
            NullCauses n = new NullCauses();
            n.next = n;
            sink = some.children[n.next.next.next.next.next.number].number;
        });
        show("caught", () -> { try { throw new Error(); } catch (Error e) { e.getCause().toString(); } });
        show("after switch", () -> { NullCauses n = none; switch (sink) { case 1: sink++; default: n.number++; } });
    }

    static void locals() {
        show("parameter", () -> parameter(0, null));
        show("parameter of instance", () -> some.parameterOfInstance(0, 0, null));
        show("this", () -> some.throughThis());
        show("overwritten", () -> overwritten(some));
        show("overwritten later", () -> overwrittenLater(null));
        show("overwritten in then", () -> overwrittenInThen(null));
        show("overwritten in first arm", () -> overwrittenInFirstArm(null));
        show("overwritten in last arm", () -> overwrittenInLastArm(null));
        show("overwritten in loop", () -> overwrittenInLoop(some));
        show("overwritten in arguments", () -> overwrittenInArguments(null));
        show("overwritten before handler", () -> overwrittenBeforeHandler(some));
        show("incremented", () -> incremented(some.children, 0));
        show("assigned index", () -> assignedIndex(some.children, 0));
        show("far parameter", () -> farParameter(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, null));
    }

    public static void main(String[] args) {
        actions();
        causes();
        locals();
    }
}
