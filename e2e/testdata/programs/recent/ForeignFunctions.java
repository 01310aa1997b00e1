// releases: 25
// flags: --enable-native-access=ALL-UNNAMED
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.foreign.Linker.Option;
import java.lang.invoke.*;
import java.util.*;

/** Calls the C library. */
public class ForeignFunctions {
    static final Linker LINKER = Linker.nativeLinker();
    static final StructLayout QUOTIENT = MemoryLayout.structLayout(JAVA_LONG, JAVA_LONG);
    static final AddressLayout TO_INT = ADDRESS.withTargetLayout(JAVA_INT);

    static MethodHandle function(String name, FunctionDescriptor type, Option... options) {
        return LINKER.downcallHandle(LINKER.defaultLookup().findOrThrow(name), type, options);
    }

    static MemorySegment callback(String name, FunctionDescriptor type, Arena arena) throws ReflectiveOperationException {
        return LINKER.upcallStub(MethodHandles.lookup().findStatic(ForeignFunctions.class, name, type.toMethodType()), type, arena);
    }

    static final MethodHandle LABS = function("labs", FunctionDescriptor.of(JAVA_LONG, JAVA_LONG));
    static final MethodHandle LDEXP = function("ldexp", FunctionDescriptor.of(JAVA_DOUBLE, JAVA_DOUBLE, JAVA_INT));
    static final MethodHandle LDIV = function("ldiv", FunctionDescriptor.of(QUOTIENT, JAVA_LONG, JAVA_LONG));
    static final MethodHandle STRLEN = function("strlen", FunctionDescriptor.of(JAVA_LONG, ADDRESS), Option.critical(true));
    static final MethodHandle SLEEP = function("usleep", FunctionDescriptor.of(JAVA_INT, JAVA_INT));
    static final MethodHandle CLOSE = function("close", FunctionDescriptor.of(JAVA_INT, JAVA_INT), Option.captureCallState("errno"));
    static final MethodHandle PRINT = function("snprintf",
        FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_LONG, ADDRESS, JAVA_INT, JAVA_DOUBLE, ADDRESS, JAVA_LONG), Option.firstVariadicArg(3));
    static volatile boolean isDone;
    static volatile Object garbage;

    static int compare(MemorySegment a, MemorySegment b) {
        garbage = new int[500];
        return Integer.compare(a.get(JAVA_INT, 0), b.get(JAVA_INT, 0));
    }

    static Thread attached;

    static MemorySegment started(MemorySegment argument) {
        attached = Thread.currentThread();
        System.out.println(attached.getName() + " " + attached.isDaemon() + " " + attached.getThreadGroup().getName());
        return MemorySegment.ofAddress(argument.address() + 1);
    }

    static void sort(Arena arena) throws Throwable {
        MemorySegment numbers = arena.allocateFrom(JAVA_INT, new Random(1).ints(12, -50, 50).toArray());
        MemorySegment order = callback("compare", FunctionDescriptor.of(JAVA_INT, TO_INT, TO_INT), arena);
        function("qsort", FunctionDescriptor.ofVoid(ADDRESS, JAVA_LONG, JAVA_LONG, ADDRESS)).invokeExact(numbers, 12L, 4L, order);
        System.out.println(Arrays.toString(numbers.toArray(JAVA_INT)));
    }

    static void threadOfC(Arena arena) throws Throwable {
        MemorySegment thread = arena.allocate(JAVA_LONG), result = arena.allocate(JAVA_LONG);
        function("pthread_create", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, ADDRESS, JAVA_LONG))
            .invoke(thread, MemorySegment.NULL, callback("started", FunctionDescriptor.of(ADDRESS, ADDRESS), arena), 41L);
        function("pthread_join", FunctionDescriptor.of(JAVA_INT, JAVA_LONG, ADDRESS)).invoke(thread.get(JAVA_LONG, 0), result);
        System.out.println(result.get(JAVA_LONG, 0) + " " + attached.getState());
    }

    /** The collector moves the arrays meanwhile, and stops the world while this thread is in C, or between two calls. */
    static void amidCollections(Arena arena) throws Throwable {
        Thread collector = Thread.ofPlatform().start(() -> {
            while (!isDone) {
                System.gc();
                java.util.concurrent.locks.LockSupport.parkNanos(20_000_000);
            }
        });
        MemorySegment text = arena.allocate(64), format = arena.allocateFrom("%d %.2f %s %ld"), word = arena.allocateFrom("wörd");
        MemorySegment state = arena.allocate(Option.captureStateLayout());
        SegmentAllocator quotient = SegmentAllocator.prefixAllocator(arena.allocate(QUOTIENT));
        double sum = 0;
        for (int i = 0; i < 20_000; i++) {
            byte[] letters = new byte[20];
            Arrays.fill(letters, 0, 3 + i % 16, (byte) 'a');
            sum += (long) LABS.invokeExact(-3L * i) + (double) LDEXP.invokeExact(i / 4.0, i % 5);
            sum += i % 1000 == 0 ? (int) SLEEP.invokeExact(2000) : 0;
            sum += (long) STRLEN.invokeExact(MemorySegment.ofArray(letters).asSlice(2)) + (long) STRLEN.invokeExact(word);
            sum += ((MemorySegment) LDIV.invokeExact(quotient, 1000L * i, 7L)).get(JAVA_LONG, 8);
            sum += (int) PRINT.invokeExact(text, 64L, format, -i, i / 8.0, word, 1L << 40);
            state.fill((byte) 0);
            sum += (int) CLOSE.invokeExact(state, -1) * 100 + state.get(JAVA_INT, 0);
        }
        isDone = true;
        collector.join();
        System.out.println(sum + " " + text.getString(0) + ", errno " + state.get(JAVA_INT, 0));
    }

    static void lookUp() throws Throwable {
        try (Arena arena = Arena.ofConfined()) {
            SymbolLookup math = SymbolLookup.libraryLookup("libm.so.6", arena);
            MethodHandle cosine = LINKER.downcallHandle(math.findOrThrow("cosf"), FunctionDescriptor.of(JAVA_FLOAT, JAVA_FLOAT));
            System.out.println(cosine.invoke(0f) + " " + math.find("no such symbol"));
            SymbolLookup.libraryLookup("libabsent.so", arena);
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) throws Throwable {
        try (Arena arena = Arena.ofShared()) {
            sort(arena);
            threadOfC(arena);
            amidCollections(arena);
        }
        lookUp();
    }
}
