// packages: libxz-java
// jars: xz.jar

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import org.tukaani.xz.DeltaOptions;
import org.tukaani.xz.FilterOptions;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.X86Options;
import org.tukaani.xz.XZ;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;

/** XZ packs and unpacks text, sound and binary records, with fast and thorough presets. */
public class XzJob {
    static final int ROUNDS = 38;
    static final long EXPECTED = -3283616063833784634L;

    static final int SIZE = 256 << 10;
    static final int[] PRESETS = {1, 6, 3, 4};

    public static void main(String[] args) throws IOException {
        Job job = new Job(args, ROUNDS);
        Prose prose = new Prose(1, 20_000);
        Random random = new Random(2);
        for (int round = 0; round < job.rounds; round++) {
            LZMA2Options lzma = new LZMA2Options(PRESETS[round % PRESETS.length]);
            lzma.setDictSize(SIZE);
            job.add(roundTrip(Job.lines(prose, 3000).getBytes(StandardCharsets.UTF_8), XZ.CHECK_CRC64, lzma));
            job.add(roundTrip(sound(random), XZ.CHECK_CRC32, new DeltaOptions(2), lzma));
            job.add(roundTrip(records(random), XZ.CHECK_CRC64, new X86Options(), lzma));
        }
        job.finish(EXPECTED);
    }

    static int roundTrip(byte[] data, int check, FilterOptions... filters) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new XZOutputStream(packed, filters, check)) {
            out.write(data);
        }
        try (InputStream in = new XZInputStream(new ByteArrayInputStream(packed.toByteArray()))) {
            Check.that(Arrays.equals(data, in.readAllBytes()), "unpacking restores the data");
        }
        return Arrays.hashCode(packed.toByteArray());
    }

    static byte[] sound(Random random) {
        ByteBuffer samples = ByteBuffer.allocate(SIZE / 2);
        int level = 0;
        int slope = 0;
        while (samples.hasRemaining()) {
            slope += random.nextInt(9) - 4 - level / 512 - slope / 64;
            level += slope;
            samples.putShort((short) level);
        }
        return samples.array();
    }

    static byte[] records(Random random) {
        ByteBuffer records = ByteBuffer.allocate(SIZE / 2);
        long time = 1_600_000_000_000L;
        while (records.hasRemaining()) {
            time += random.nextInt(2000);
            records.putLong(time).putInt(random.nextInt(300)).putFloat(random.nextInt(80) / 4f);
        }
        return records.array();
    }
}
