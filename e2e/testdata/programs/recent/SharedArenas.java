// releases: 21+
// preview: 21
import java.lang.foreign.*;
import java.util.concurrent.CountDownLatch;

/** Closes an arena under loops that use it. Its memory is large enough to be unmapped, so a late access would be a fault. */
public class SharedArenas {
    static final int SIZE = 1 << 26;

    static long scan(MemorySegment segment, long rounds) {
        long sum = 0;
        for (long i = 0; i < rounds; i++) sum += segment.get(ValueLayout.JAVA_INT, i * 4 & 0xFFF);
        return sum;
    }

    public static void main(String[] args) throws Exception {
        for (Thread.Builder builder : new Thread.Builder[] {Thread.ofPlatform(), Thread.ofVirtual()}) {
            Arena arena = Arena.ofShared();
            MemorySegment segment = arena.allocate(SIZE);
            var hot = new CountDownLatch(1);
            Thread reader = builder.start(() -> {
                try {
                    for (int i = 0; i < 20; i++) scan(segment, 1000);
                    hot.countDown();
                    scan(segment, Long.MAX_VALUE);
                } catch (IllegalStateException e) {
                    System.out.println("stopped by the closing");
                }
            });
            hot.await();
            Thread.sleep(20);
            while (arena.scope().isAlive()) {
                try {
                    arena.close();
                } catch (IllegalStateException e) {
                    Thread.yield(); // OpenJDK 21 may refuse during an access
                }
            }
            reader.join();
        }
    }
}
