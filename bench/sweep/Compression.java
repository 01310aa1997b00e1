import java.io.*;
import java.util.Base64;
import java.util.zip.*;

public class Compression {
    private static byte[] gzip(byte[] plain) throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(plain);
        }
        return packed.toByteArray();
    }

    private static long gunzip(byte[] packed, int times) throws IOException {
        long sum = 0;
        for (int i = 0; i < times; i++) {
            try (var in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
                sum += in.readAllBytes().length;
            }
        }
        return sum;
    }

    public static long smallGzips() throws IOException {
        byte[] reply = Sweep.text(300);
        long sum = 0;
        for (int i = 0; i < 40_000; i++) sum += gzip(reply).length;
        return sum;
    }

    public static long largeGzip() throws IOException {
        return gzip(Sweep.text(12 << 20)).length;
    }

    public static long smallGunzips() throws IOException {
        return gunzip(gzip(Sweep.text(600)), 80_000);
    }

    public static long largeGunzips() throws IOException {
        return gunzip(gzip(Sweep.text(1 << 20)), 80);
    }

    public static long checksumsAndBase64() {
        byte[] block = Sweep.text(1 << 16);
        Checksum[] checksums = {new CRC32(), new CRC32C(), new Adler32()};
        long sum = 0;
        for (int i = 0; i < 10_000; i++) {
            for (Checksum checksum : checksums) checksum.update(block);
            sum += Base64.getDecoder().decode(Base64.getEncoder().encode(block))[i];
        }
        for (Checksum checksum : checksums) sum += checksum.getValue();
        return sum;
    }
}
