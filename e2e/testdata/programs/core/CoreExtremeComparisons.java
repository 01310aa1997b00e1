/** Comparisons with the smallest and largest values, some of which always or never hold, in a method that gets hot. */
public class CoreExtremeComparisons {
    static int evaluations;

    static int counted(int x) {
        evaluations++;
        return x;
    }

    static int compare(int x, int min, int max) {
        int holds = 0;
        if (x < Integer.MIN_VALUE) holds |= 1;
        if (x >= Integer.MIN_VALUE) holds |= 2;
        if (x <= Integer.MIN_VALUE) holds |= 4;
        if (x > Integer.MIN_VALUE) holds |= 8;
        if (x > Integer.MAX_VALUE) holds |= 0x10;
        if (x <= Integer.MAX_VALUE) holds |= 0x20;
        if (x >= Integer.MAX_VALUE) holds |= 0x40;
        if (x < Integer.MAX_VALUE) holds |= 0x80;
        if (Integer.MIN_VALUE > counted(x)) holds |= 0x100;
        if (Integer.MAX_VALUE < counted(x)) holds |= 0x200;
        if (x < min || x > max) holds |= 0x400;
        return holds;
    }

    static int compare(int x) { return compare(x, Integer.MIN_VALUE, Integer.MAX_VALUE); }

    public static void main(String[] args) {
        for (int x : new int[] {0, -1, Integer.MIN_VALUE, Integer.MAX_VALUE}) {
            int always = -1, ever = 0;
            for (int i = 0; i < 6000; i++) {
                int holds = compare(x);
                always &= holds;
                ever |= holds;
            }
            System.out.println(x + ": always " + Integer.toHexString(always) + ", ever " + Integer.toHexString(ever));
        }
        System.out.println(evaluations + " evaluations");
    }
}
