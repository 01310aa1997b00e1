import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;

/** Every way to a standard stream on which the kernel might do the copying. */
public class Transfers {
    interface Attempt { void run() throws IOException; }

    /** Sends the file five times, and returns how many of the operations that need a position are refused. */
    public static int send(String name, boolean toErrors) throws IOException {
        Path path = Path.of(name);
        PrintStream standard = toErrors ? System.err : System.out;
        var stream = new FileOutputStream(toErrors ? FileDescriptor.err : FileDescriptor.out);
        FileChannel channel = stream.getChannel();
        for (OutputStream out : new OutputStream[] {standard, stream}) {
            Files.copy(path, out);
            try (var in = new FileInputStream(name)) {
                in.transferTo(out);
            }
            out.flush();
        }
        try (var file = FileChannel.open(path)) {
            for (long sent = 0; sent < file.size(); ) sent += file.transferTo(sent, Long.MAX_VALUE, channel);
            return refusals(() -> channel.write(ByteBuffer.allocate(1), 0), () -> channel.transferFrom(file, 0, 1), channel::position);
        }
    }

    static int refusals(Attempt... attempts) {
        int count = 0;
        for (Attempt attempt : attempts) {
            try {
                attempt.run();
            } catch (IOException e) {
                count++;
            }
        }
        return count;
    }

    /** Copies two bytes of the input through its channel, and the rest through its stream. */
    public static void echo() throws IOException {
        var in = new FileInputStream(FileDescriptor.in);
        var out = new FileOutputStream(FileDescriptor.out);
        var start = ByteBuffer.allocate(2);
        in.getChannel().read(start);
        out.getChannel().write(start.flip());
        System.in.transferTo(System.out);
        System.out.flush();
    }
}
