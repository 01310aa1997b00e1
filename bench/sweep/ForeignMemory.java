// jdk: 25
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;

public class ForeignMemory {
    public static long segmentAccess() {
        long sum = 0;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment table = arena.allocate(JAVA_LONG, 10_000);
            for (int round = 0; round < 40_000; round++) {
                for (int i = 0; i < 10_000; i++) table.setAtIndex(JAVA_LONG, i, i ^ round);
                for (int i = 0; i < 10_000; i++) sum += table.getAtIndex(JAVA_LONG, i);
            }
        }
        return sum;
    }

    public static long shortArenas() {
        long sum = 0;
        for (int i = 0; i < 2_000_000; i++) {
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment name = arena.allocateFrom("customer"), record = arena.allocate(256);
                record.copyFrom(name).set(JAVA_INT, 64, i);
                sum += record.getString(0).length() + record.get(JAVA_INT, 64);
            }
        }
        return sum;
    }
}
