import java.util.concurrent.ConcurrentSkipListSet;

/** Only an object whose construction reached Object's constructor is finalized. */
public class UnconstructedObjects {
    static final ConcurrentSkipListSet<String> finalized = new ConcurrentSkipListSet<>();

    static class Guarded implements Cloneable {
        String name = "failed in its own body";

        Guarded(int value) {
            this(checked(value), value);
        }

        Guarded(boolean checked, int value) {
            if (value == 0) {
                throw new IllegalStateException();
            }
            name = "whole";
        }

        static boolean checked(int value) {
            if (value < 0) {
                throw new IllegalArgumentException();
            }
            return true;
        }

        Guarded copy() throws CloneNotSupportedException {
            Guarded copy = (Guarded) clone();
            copy.name = "copy";
            return copy;
        }
    }

    static class Heir extends Guarded {
        Heir(int value) {
            super(value);
        }

        @Override
        @SuppressWarnings({"deprecation", "removal"})
        protected void finalize() {
            finalized.add(String.valueOf(name));
        }
    }

    static void make() throws CloneNotSupportedException {
        for (int i = 0; i < 2000; i++) {
            new Guarded(1);
        }
        for (int value = -1; value <= 1; value++) {
            try {
                new Heir(value).copy();
            } catch (RuntimeException e) {
                System.out.println(e);
            }
        }
    }

    @SuppressWarnings({"deprecation", "removal"})
    public static void main(String[] args) throws Exception {
        make();
        for (int round = 0; round < 3 || finalized.size() < 3 && round < 500; round++) {
            System.gc();
            System.runFinalization();
            Thread.sleep(10);
        }
        System.out.println(finalized);
    }
}
