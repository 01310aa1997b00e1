import java.util.*;

/** Runs out of memory, and lets go of it all. */
public class Exhausted {
    public static void main(String[] args) {
        try {
            fill();
        } catch (OutOfMemoryError expected) {
            return;
        }
    }

    static void fill() {
        for (List<byte[]> all = new ArrayList<>(); ; ) {
            all.add(new byte[1000]);
        }
    }
}
