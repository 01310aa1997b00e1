import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.security.SecureRandom;

/** Devices and the kernel's own files, whose readiness means little. /dev/random never polls as writable. */
public class Devices {
    public static void main(String[] args) throws Exception {
        SecureRandom random = new SecureRandom();
        random.setSeed(new byte[] {4, 8, 15, 16, 23, 42});
        System.out.println("seeded: " + random.nextInt(1));
        for (String name : new String[] {"/dev/random", "/dev/urandom", "/dev/zero", "/dev/null", "/dev/full"}) {
            try (var device = FileChannel.open(Path.of(name), StandardOpenOption.READ, StandardOpenOption.WRITE)) {
                System.out.println(name + " gives " + device.read(ByteBuffer.allocate(16)));
                System.out.println(name + " takes " + device.write(ByteBuffer.allocate(10_000)));
            } catch (IOException e) {
                System.out.println(name + ": " + e.getMessage());
            }
        }
        try (var status = new FileInputStream("/proc/self/status")) {
            System.out.println(new String(status.readNBytes(5)));
        }
    }
}
