import java.lang.reflect.Array;

/** Each round allocates 6000, 3000 and 1000 bytes, as objects of very different sizes. */
public class Shares {
    static final class Small implements Cloneable {
        long a, b;

        Small copy() throws Exception { return (Small) clone(); }
    }

    static Object sink;
    static Object[] kept = new Object[100];
    static final Small MODEL = new Small();

    static Small make() { return new Small(); }

    static void sixty() { for (int i = 0; i < 250; i++) sink = make(); }

    static void thirty(int round) { if (round % 1000 == 0) sink = new byte[3_000_000 - 16]; }

    static void ten() { sink = new int[(1000 - 16) / 4]; }

    static void keep(int i) { kept[i] = new long[14]; }

    static void cloned() throws Exception { sink = MODEL.copy(); }

    static void reflected() { sink = Array.newInstance(Small.class, 4); }

    static void grid() { sink = new short[2][8]; }

    public static void main(String[] args) throws Exception {
        for (int round = 0, rounds = Integer.parseInt(args[0]); round < rounds; round++) {
            sixty();
            thirty(round);
            ten();
            keep(round % kept.length);
            cloned();
            reflected();
            grid();
        }
        sink = null;
    }
}
