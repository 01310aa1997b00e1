// javac: -g
/** Helpful NullPointerException messages in a class that records the names of its locals. */
public class NullCausesNamed {
    NullCausesNamed next;
    int number;

    void viaThis() { next.number = 1; }

    static void viaParameter(long before, int[][] rows, int row) { rows[row][0] = 1; }

    static void viaReusedSlot(boolean early) {
        {
            String first = early ? null : "";
            first.length();
        }
        {
            int[] größe = null;
            größe[0]++;
        }
    }

    static void viaUnnamedLocal(int[] numbers) {
        for (int n : numbers) System.out.println(n);
    }

    static void viaLock(Object lock) {
        synchronized (lock) { System.out.println("locked"); }
    }

    static void show(Runnable action) {
        try {
            action.run();
        } catch (NullPointerException e) {
            System.out.println(e.getMessage().replace("ö", "oe").replace("ß", "ss"));
        }
    }

    public static void main(String[] args) {
        show(() -> new NullCausesNamed().viaThis());
        show(() -> viaParameter(0, new int[2][], 1));
        show(() -> viaReusedSlot(true));
        show(() -> viaReusedSlot(false));
        show(() -> viaUnnamedLocal(null));
        show(() -> viaLock(null));
        String captured = args.length > 0 ? "" : null;
        show(() -> captured.length());
    }
}
