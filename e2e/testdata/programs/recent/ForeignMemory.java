// releases: 25
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.foreign.MemoryLayout.PathElement;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.Arrays;
import java.util.concurrent.Callable;

public class ForeignMemory {
    static final StructLayout POINT = MemoryLayout.structLayout(JAVA_INT.withName("x"), MemoryLayout.paddingLayout(4), JAVA_DOUBLE.withName("y"));
    static final VarHandle X = POINT.arrayElementVarHandle(PathElement.groupElement("x")), Y = POINT.arrayElementVarHandle(PathElement.groupElement("y"));

    static void show(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (Exception e) {
            System.out.println(e.getClass().getName());
        }
    }

    static void use(Arena arena) {
        MemorySegment points = arena.allocate(POINT, 100), copy = arena.allocate(points.byteSize(), 4096);
        for (int i = 0; i < 3000; i++) {
            X.getAndAdd(points, 0L, i % 100L, i);
            Y.set(points, 0L, i % 100L, i / 4.0);
        }
        copy.copyFrom(points).asSlice(900, 3).fill((byte) 7);
        System.out.println(points.elements(POINT).mapToDouble(p -> p.get(JAVA_INT, 0) + p.get(JAVA_DOUBLE, 8)).sum()
            + " " + points.mismatch(copy) + " " + copy.address() % 4096 + " " + X.compareAndSet(points, 0L, 0L, 43500, 1));
    }

    static void mapped() throws Exception {
        Path file = Files.createTempFile("mapped", null);
        MemorySegment segment;
        try (var channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE); var arena = Arena.ofShared()) {
            segment = channel.map(FileChannel.MapMode.READ_WRITE, 5, 8192, arena);
            segment.setString(0, "on disk");
            segment.load();
            segment.force();
            segment.unload();
        }
        System.out.println(Files.readString(file).trim() + " " + Files.size(file));
        Files.delete(file);
        show(() -> segment.get(JAVA_BYTE, 0));
    }

    public static void main(String[] args) throws Exception {
        use(Arena.global());
        use(Arena.ofAuto());
        try (Arena shared = Arena.ofShared()) {
            use(shared);
        }
        MemorySegment ints;
        try (Arena arena = Arena.ofConfined()) {
            use(arena);
            ints = arena.allocateFrom(JAVA_INT, 1, 2, 3, 4);
            show(() -> ints.get(JAVA_INT, 16));
            show(() -> ints.get(JAVA_INT, 1));
            show(() -> ints.get(JAVA_INT_UNALIGNED, 1));
            show(() -> ints.asReadOnly().fill((byte) 0));
            show(() -> Arrays.toString(ints.toArray(JAVA_INT.withOrder(ByteOrder.BIG_ENDIAN))));
            show(() -> ints.asByteBuffer().order(ByteOrder.nativeOrder()).getInt(8));
            show(() -> Arrays.toString(MemorySegment.ofArray(new long[2]).copyFrom(ints).toArray(JAVA_SHORT)));
            show(() -> arena.allocateFrom(ADDRESS, ints).get(ADDRESS, 0).address() == ints.address());
            show(() -> arena.allocateFrom("gr\u00fc\u00dfe \u20ac").getString(2).chars().sum());
            show(() -> arena.allocateFrom("wide", StandardCharsets.UTF_16LE).getString(2, StandardCharsets.UTF_16LE));
            show(() -> arena.allocate(-1));
            Thread.startVirtualThread(() -> show(() -> ints.get(JAVA_INT, 0))).join();
        }
        show(() -> ints.get(JAVA_INT, 0));
        mapped();
    }
}
