import java.nio.*;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.util.List;
import java.util.zip.*;
import sun.misc.Unsafe;

/** Touches memory that is not there: a mapped file that was cut short, or the class of an object that it has damaged. */
public class Faulty {
    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "mapped" -> cutShort(Files.write(Path.of("mapped.bin"), new byte[1 << 16]));
            case "main" -> damage();
            default -> new Thread(Faulty::damage).start();
        }
    }

    static void cutShort(Path file) throws Exception {
        var channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE);
        var map = channel.map(FileChannel.MapMode.READ_WRITE, 0, channel.size());
        channel.truncate(0);
        for (Exhausted.Attempt access : List.<Exhausted.Attempt>of(() -> map.get(9000), () -> map.putLong(9000, 1), () -> map.get(0, new byte[9000]),
                () -> map.asIntBuffer().get(new int[900]), map::load, () -> map.mismatch(ByteBuffer.allocate(9000)),
                () -> new CRC32C().update(map.duplicate()), () -> new Adler32().update(map.duplicate()),
                () -> new ClassLoader() {{ defineClass("A", map.duplicate(), null); }})) {
            System.out.println(Exhausted.outcome(access));
        }
    }

    static void damage() {
        try {
            var field = Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            Object victim = new Object();
            ((Unsafe) field.get(null)).putInt(victim, 0L, 0);
            System.out.println(victim.getClass().getName());
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }
}
