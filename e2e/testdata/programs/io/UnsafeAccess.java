import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.concurrent.atomic.AtomicReferenceArray;
import sun.misc.Unsafe;

/** Unsafe on fields, arrays and memory outside the heap. */
public class UnsafeAccess {
    static class Fields {
        static long count = 5;
        static Object shared;
        boolean z; byte b; char c; short s; int i = 7; long j; float f; double d; Object o;
    }

    static class Late { static { System.out.println("Late is initialised"); } }

    static Unsafe unsafe;

    static long offset(String name) throws Exception { return unsafe.objectFieldOffset(Fields.class.getDeclaredField(name)); }

    public static void main(String[] args) throws Exception {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        unsafe = (Unsafe) instance.get(null);

        Fields x = (Fields) unsafe.allocateInstance(Fields.class);
        System.out.println("no constructor: " + x.i);
        unsafe.putBooleanVolatile(x, offset("z"), true);
        unsafe.putByteVolatile(x, offset("b"), (byte) -2);
        unsafe.putCharVolatile(x, offset("c"), (char) 0xFFFD);
        unsafe.putShort(x, offset("s"), (short) -4);
        unsafe.putFloatVolatile(x, offset("f"), -1.5f);
        unsafe.putDouble(x, offset("d"), 2.25);
        System.out.println(x.z + " " + x.b + " " + (int) x.c + " " + x.s + " " + x.f + " " + x.d);
        System.out.println(unsafe.getBoolean(x, offset("z")) + " " + unsafe.getByte(x, offset("b")) + " " + (int) unsafe.getCharVolatile(x, offset("c"))
                + " " + unsafe.getShortVolatile(x, offset("s")) + " " + unsafe.getFloat(x, offset("f")) + " " + unsafe.getDoubleVolatile(x, offset("d")));
        System.out.println(unsafe.compareAndSwapInt(x, offset("i"), 1, 2) + " " + unsafe.compareAndSwapInt(x, offset("i"), 0, -3) + " " + x.i);

        long j = offset("j");
        Thread[] adders = new Thread[3];
        for (int n = 0; n < adders.length; n++) {
            adders[n] = new Thread(() -> { for (int k = 0; k < 20_000; k++) unsafe.getAndAddLong(x, j, 1L << 32); });
            adders[n].start();
        }
        for (Thread adder : adders) adder.join();
        System.out.println("added: " + (x.j >> 32));

        // Each store is the only reference from an old object to a young one.
        Field shared = Fields.class.getDeclaredField("shared"), count = Fields.class.getDeclaredField("count");
        Fields y = new Fields();
        AtomicReferenceArray<Object> array = new AtomicReferenceArray<>(1);
        System.gc();
        unsafe.putObject(x, offset("o"), new StringBuilder("plain"));
        unsafe.compareAndSwapObject(y, offset("o"), null, new StringBuilder("swapped"));
        unsafe.putObjectVolatile(unsafe.staticFieldBase(shared), unsafe.staticFieldOffset(shared), new StringBuilder("static"));
        array.compareAndExchange(0, null, new StringBuilder("exchanged"));
        for (int n = 0; n < 2000; n++) y.i += new byte[100_000].length;
        System.out.println(x.o + " " + y.o + " " + Fields.shared + " " + array.compareAndExchange(0, null, "no"));
        System.out.println(unsafe.getLong(unsafe.staticFieldBase(count), unsafe.staticFieldOffset(count)));

        long address = unsafe.allocateMemory(13);
        unsafe.setMemory(address, 13, (byte) 0x11);
        unsafe.putInt(address + 1, 0x01020304);
        address = unsafe.reallocateMemory(address, 1 << 20);
        unsafe.copyMemory(address, address + 2, 11);
        long[] longs = new long[2];
        unsafe.copyMemory(null, address, longs, Unsafe.ARRAY_LONG_BASE_OFFSET + unsafe.arrayIndexScale(long[].class), 8);
        System.out.println(Long.toHexString(longs[1]) + " " + unsafe.getBoolean(null, address + 1) + " " + unsafe.getByte(address + 12));
        unsafe.freeMemory(address);
        try {
            unsafe.allocateMemory(1L << 60);
        } catch (OutOfMemoryError e) {
            System.out.println(e);
        }

        for (Class<?> c : new Class<?>[] {Runnable.class, Number.class, int[].class, int.class, Class.class}) {
            try {
                unsafe.allocateInstance(c);
            } catch (Exception e) {
                System.out.println(e);
            }
        }
        try {
            unsafe.staticFieldOffset(Fields.class.getDeclaredField("i"));
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
        try {
            unsafe.throwException(new Exception("checked"));
        } catch (Exception e) {
            System.out.println(e);
        }
        // Each call asks Unsafe whether the class needs it.
        MethodHandles.lookup().ensureInitialized(Late.class);
        MethodHandles.lookup().ensureInitialized(Late.class);

        unsafe.unpark(Thread.currentThread());
        unsafe.park(true, Long.MAX_VALUE);
        unsafe.park(true, 0);
        unsafe.park(false, -1);
        unsafe.park(false, 1000);
        unsafe.fullFence();
        System.out.println("load averages: " + unsafe.getLoadAverage(new double[3], 3));
    }
}
