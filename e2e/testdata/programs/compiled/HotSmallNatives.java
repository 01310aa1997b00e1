// flags: -Xbatch
import java.lang.ref.PhantomReference;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.zip.Adler32;
import java.util.zip.CRC32;

/** Native methods so small that compiled code does their work itself. */
public class HotSmallNatives {
    static final int ROUNDS = 20_000;

    /** One exchange in three expects another value. */
    static void exchanges() {
        AtomicInteger narrow = new AtomicInteger();
        AtomicLong wide = new AtomicLong(1L << 40);
        AtomicReference<String> name = new AtomicReference<>();
        AtomicReferenceArray<String> names = new AtomicReferenceArray<>(4);
        long sum = 0;
        for (int i = 0; i < ROUNDS; i++) {
            boolean fails = i % 3 == 0;
            sum = 31 * sum + narrow.compareAndExchange(fails ? 1 : narrow.get(), -i);
            sum = 31 * sum + wide.compareAndExchange(fails ? (int) wide.get() : wide.get(), (1L << 40) + i);
            sum = 31 * sum + String.valueOf(name.compareAndExchange(fails ? "other" : name.get(), "n" + i)).hashCode();
            sum = 31 * sum + String.valueOf(names.compareAndExchange(i & 3, fails ? null : names.get(i & 3), "e" + i)).hashCode();
        }
        System.out.println(sum + " " + narrow + " " + wide + " " + name + " " + names);
    }

    static void contendedExchanges() throws InterruptedException {
        AtomicLong count = new AtomicLong();
        Runnable counting = () -> {
            for (int i = 0; i < 5 * ROUNDS; i++) {
                long expected, found = 0;
                do {
                    expected = found;
                    found = count.compareAndExchange(expected, expected + 1);
                } while (found != expected);
            }
        };
        Thread other = new Thread(counting);
        other.start();
        counting.run();
        other.join();
        System.out.println(count);
    }

    static void checksums() {
        CRC32 crc = new CRC32();
        Adler32 adler = new Adler32();
        for (int i = 0; i < ROUNDS; i++) {
            crc.update(i * -7919);
            adler.update(i * -7919);
        }
        System.out.println(crc.getValue() + " " + adler.getValue());
    }

    static int countReferring(PhantomReference<Object> reference, Object object) {
        int count = 0;
        for (int i = 0; i < ROUNDS; i++) {
            if (reference.refersTo(i % 4 == 0 ? null : object)) count++;
        }
        return count;
    }

    static void phantoms() {
        Object object = new Object();
        PhantomReference<Object> reference = new PhantomReference<>(object, null);
        int before = countReferring(reference, object);
        reference.clear();
        System.out.println(before + " " + countReferring(reference, object));
    }

    public static void main(String[] args) throws InterruptedException {
        exchanges();
        contendedExchanges();
        checksums();
        phantoms();
        long millis = System.currentTimeMillis(), instant = java.time.Instant.now().toEpochMilli();
        System.out.println(millis <= instant && instant <= System.currentTimeMillis());
    }
}
