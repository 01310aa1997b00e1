// flags: -Xbatch
import java.lang.ref.PhantomReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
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

    /** Each place of a difference, or none, in each length, with either buffer or both outside the heap. */
    static void mismatches() {
        final int size = 2100;
        for (int direct = 1; direct <= 3; direct++) {
            ByteBuffer x = (direct & 1) != 0 ? ByteBuffer.allocateDirect(size) : ByteBuffer.allocate(size);
            ByteBuffer y = (direct & 2) != 0 ? ByteBuffer.allocateDirect(size) : ByteBuffer.allocate(size);
            long sum = 0;
            for (int length = 0; length < size - 3; length += length < 70 ? 1 : 405) {
                for (int at = 0; at <= length; at++) {
                    y.put(3 + at, (byte) (1 << at % 8));
                    ByteBuffer a = x.slice(1, length).order(ByteOrder.nativeOrder()), b = y.slice(3, length).order(ByteOrder.nativeOrder());
                    sum = 31 * sum + a.mismatch(b);
                    sum = 31 * sum + a.asShortBuffer().mismatch(b.asShortBuffer());
                    sum = 31 * sum + b.asLongBuffer().mismatch(a.asLongBuffer());
                    y.put(3 + at, (byte) 0);
                }
            }
            System.out.println(sum);
        }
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
        mismatches();
        phantoms();
        long millis = System.currentTimeMillis(), instant = java.time.Instant.now().toEpochMilli();
        System.out.println(millis <= instant && instant <= System.currentTimeMillis());
    }
}
