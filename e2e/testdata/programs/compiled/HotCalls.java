// flags: -Xbatch -Xss512k
/** Calls with more arguments than there are registers for them, between all kinds of code, and calls that overflow the stack. */
public class HotCalls {
    interface Wide {
        double call(int a, double p, long b, float q, String c, double r, byte d, float s, char e, double t, short f, double u,
            boolean g, float v, long h, double w, int[] i, float x, int j, double y, String k);
    }

    static class Weighs implements Wide {
        public double call(int a, double p, long b, float q, String c, double r, byte d, float s, char e, double t, short f, double u,
                boolean g, float v, long h, double w, int[] i, float x, int j, double y, String k) {
            if (a < 0) System.gc(); // a path that compiled code has not seen, with every argument still needed
            return a + 2.0 * b + 3 * c.length() + 5 * d + 7 * e + 11 * f + (g ? 13 : 0) + 17.0 * h + 19 * i[0] + 23 * j + 29 * k.length()
                + 31 * p + 37 * q + 41 * r + 43 * s + 47 * t + 53 * u + 59 * v + 61 * w + 67 * x + 71 * y;
        }
    }

    /** Passes its arguments on in another order, so that they move in cycles through registers and the stack. */
    static class Rotates implements Wide {
        final Wide next;

        Rotates(Wide next) { this.next = next; }

        public double call(int a, double p, long b, float q, String c, double r, byte d, float s, char e, double t, short f, double u,
                boolean g, float v, long h, double w, int[] i, float x, int j, double y, String k) {
            return next.call(j, y, h, x, k, p, d, q, e, r, f, t, !g, s, b, u, new int[] {i[0] + 1}, v, a, w, c) + y + j;
        }
    }

    static class Locks extends Weighs {
        public synchronized double call(int a, double p, long b, float q, String c, double r, byte d, float s, char e, double t, short f,
                double u, boolean g, float v, long h, double w, int[] i, float x, int j, double y, String k) {
            return -super.call(a, p, b, q, c, r, d, s, e, t, f, u, g, v, h, w, i, x, j, y, k);
        }
    }

    static double callWith(Wide wide, int n) {
        return wide.call(n, n + 0.5, (long) n << 20, n + 0.25f, "c", n + 1.5, (byte) n, n + 2.25f, (char) -n, n + 3.5, (short) -n, n + 4.5,
            n % 2 == 0, n + 5.25f, -n * 77777L, n + 6.5, new int[] {n}, n + 7.25f, n * 3, n + 8.5, new String("kk"));
    }

    static int entered, left;
    static final Object LOCK = new Object();

    static long descend(int levels, long a, long b, long c, long d, long e, long f, long g) {
        return levels == 0 ? a : descend(levels - 1, b, c, d, e, f, g, a) + g;
    }

    static void descendLocked(int levels) {
        synchronized (LOCK) {
            entered++;
            try {
                if (levels != 0) descendLocked(levels - 1);
            } finally {
                left++;
            }
        }
    }

    static int catchAtTheBottom(int levels, String text) {
        try {
            return levels == 0 ? 0 : catchAtTheBottom(levels - 1, text);
        } catch (StackOverflowError e) {
            return text.length();
        }
    }

    static void overflow(String name, Runnable recursion) {
        for (int i = 0; i < 3; i++) {
            try {
                recursion.run();
                throw new AssertionError(name);
            } catch (StackOverflowError e) {
                if (i == 2) System.out.println(name + " overflows in " + e.getStackTrace()[5].getMethodName());
            }
        }
    }

    public static void main(String[] args) {
        Wide[] kinds = {new Weighs(), new Rotates(new Weighs()), new Locks(), new Rotates(new Rotates(new Locks())),
            (a, p, b, q, c, r, d, s, e, t, f, u, g, v, h, w, i, x, j, y, k) -> j * y + x + k.length()};
        double[] sums = new double[kinds.length];
        for (int n = 0; n < 2500; n++) {
            for (int i = 0; i < kinds.length; i++) sums[i] += callWith(kinds[i], n);
            descend(3, 1, 2, 3, 4, 5, 6, 7);
            descendLocked(3);
            catchAtTheBottom(3, "warm");
        }
        for (int i = 0; i < kinds.length; i++) System.out.println((long) sums[i] + " " + (long) callWith(kinds[i], -7));
        Wide cold = (a, p, b, q, c, r, d, s, e, t, f, u, g, v, h, w, i, x, j, y, k) -> a + h + i[0] + j + w + x + y + k.length();
        System.out.println("into a method that has never run: " + (long) callWith(new Rotates(cold), 5));

        overflow("plain", () -> descend(-1, 1, 2, 3, 4, 5, 6, 7));
        overflow("locked", () -> descendLocked(-1));
        System.out.println("unwound: " + (entered == left) + " " + Thread.holdsLock(LOCK));
        System.out.println("caught at the bottom: " + (catchAtTheBottom(-1, "four") == 4));
        System.out.println("afterwards: " + descend(100, 1, 2, 3, 4, 5, 6, 7));
    }
}
