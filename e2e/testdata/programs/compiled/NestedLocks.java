// flags: -Xbatch
/** Compiled code locks an object once where the program does so twice, and the count is right wherever it gives up. */
public class NestedLocks {
    long value;

    synchronized long get() { return value; }

    synchronized String add(int amount) {
        value += 10 / amount;
        return amount < 0 ? "inside " + Thread.holdsLock(this) : null;
    }

    static String nested(NestedLocks counter, NestedLocks other, int amount) {
        String seen;
        synchronized (counter) {
            synchronized (other) {
                try {
                    seen = counter.add(amount);
                } catch (ArithmeticException e) {
                    seen = "caught";
                }
            }
            if (seen != null) seen += ", then " + Thread.holdsLock(counter) + " " + Thread.holdsLock(other);
        }
        return seen == null ? null : seen + ", after " + Thread.holdsLock(counter);
    }

    synchronized void increment() { value++; }

    static void inARow(NestedLocks counter) {
        counter.increment();
        counter.increment();
        synchronized (counter) {
            counter.value = counter.get() + 1;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        NestedLocks counter = new NestedLocks(), other = new NestedLocks();
        Runnable work = () -> {
            for (int i = 0; i < 20_000; i++) {
                nested(counter, other, 5);
                inARow(counter);
            }
        };
        Thread thread = new Thread(work);
        thread.start();
        work.run();
        thread.join();
        System.out.println(counter.value);
        for (int amount : new int[] {-1, 0}) {
            System.out.println(nested(counter, other, amount));
            System.out.println(nested(counter, counter, amount));
        }
    }
}
