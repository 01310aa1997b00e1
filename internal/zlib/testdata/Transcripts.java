import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/**
 * Drives java.util.zip through seeded scenarios and prints, for each, a checksum of all that
 * the Deflater showed and one of all that the Inflater showed. It mirrors transcript_test.go.
 * Run it on a JDK that uses the original zlib, not zlib-ng:
 *
 * <pre>java Transcripts.java 120 > transcripts.txt</pre>
 */
public class Transcripts {
    private long state;
    private final CRC32 transcript = new CRC32();
    private boolean raw;
    private byte[] dictionary;

    public static void main(String[] args) {
        for (int seed = 0; seed < Integer.parseInt(args[0]); seed++) {
            Transcripts scenario = new Transcripts();
            scenario.state = seed;
            byte[] stream = scenario.deflate();
            long deflated = scenario.transcript.getValue();
            scenario.transcript.reset();
            scenario.inflate(stream);
            System.out.printf("%08x %08x%n", deflated, scenario.transcript.getValue());
        }
    }

    private int below(int limit) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) ((state >>> 33) % limit);
    }

    private int size(int maxBits) {
        return below(1 << below(maxBits + 1));
    }

    private void note(Object... values) {
        for (Object value : values) {
            transcript.update((value + " ").getBytes());
        }
    }

    private byte[] sample(int size) {
        byte[] data = new byte[size];
        int kind = below(5), alphabet = 1 + size(8), reach = 1 + size(16);
        for (int i = 0; i < size; ) {
            if (kind >= 2 && i > 0 && below(kind * kind) < 3) {
                int distance = 1 + below(Math.min(i, reach));
                for (int end = Math.min(size, i + 3 + size(kind == 2 ? 9 : 4)); i < end; i++) {
                    data[i] = data[i - distance];
                }
            } else if (kind == 0) {
                data[i++] = (byte) below(256);
            } else if (kind == 1) {
                int rank = 0;
                while (below(5) < 3) {
                    rank++;
                }
                data[i++] = (byte) rank;
            } else {
                data[i++] = (byte) below(alphabet);
            }
        }
        return data;
    }

    private byte[] deflate() {
        raw = below(2) == 0;
        int level = below(11) - 1, strategy = 0;
        Deflater deflater = new Deflater(level, raw);
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        boolean changed = false;
        for (int round = below(2); round < 2; round++) {
            deflater.reset();
            stream.reset();
            byte[] data = sample(below(3) == 0 ? below(250_000) : size(15));
            dictionary = below(4) == 0 ? Arrays.copyOf(data, Math.min(data.length, size(17))) : null;
            if (dictionary != null) {
                deflater.setDictionary(dictionary);
            }
            int inBits = 6 + below(13), outBits = 6 + below(13), calm = 8 + size(10);
            boolean finishing = false;
            for (int position = 0; !deflater.finished(); ) {
                int end = Math.min(data.length, position + size(inBits)), flush = Deflater.NO_FLUSH;
                int event = below(calm);
                if (finishing || end == data.length && !changed && event % 2 == 0) {
                    finishing = true;
                    end = data.length;
                    deflater.finish();
                } else if (event < 2) {
                    flush = Deflater.SYNC_FLUSH + event;
                } else if (event < 4) {
                    int newLevel = below(11) - 1, newStrategy = Math.max(below(5) - 2, 0);
                    changed |= newLevel != level || newStrategy != strategy;
                    deflater.setLevel(level = newLevel);
                    deflater.setStrategy(strategy = newStrategy);
                }
                byte[] out = new byte[size(outBits)];
                deflater.setInput(data, position, end - position);
                int produced = deflater.deflate(out, 0, out.length, flush);
                position = deflater.getTotalIn();
                stream.write(out, 0, produced);
                // Java hides whether a change is pending, but one that left room is done.
                changed &= produced == out.length;
                note(position, produced, deflater.finished(), deflater.getAdler());
                transcript.update(out);
            }
        }
        deflater.end();
        return stream.toByteArray();
    }

    private void inflate(byte[] intact) {
        Inflater inflater = new Inflater(raw);
        for (int round = 0; round < 8; round++) {
            byte[] stream = Arrays.copyOf(intact, intact.length + 10);
            for (int flips = (round + 2) / 3; flips > 0; flips--) {
                stream[size(12) % intact.length] ^= 1 << below(8);
            }
            inflater.reset();
            if (raw && dictionary != null) {
                inflater.setDictionary(dictionary);
            }
            int inBits = 6 + below(11), outBits = 6 + below(11);
            try {
                for (int position = 0; !inflater.finished(); ) {
                    inflater.setInput(stream, position, Math.min(stream.length - position, size(inBits)));
                    byte[] out = new byte[size(outBits)];
                    int produced = inflater.inflate(out);
                    position = inflater.getTotalIn();
                    note(position, produced, inflater.finished(), inflater.getAdler());
                    transcript.update(out);
                    if (inflater.needsDictionary()) {
                        inflater.setDictionary(dictionary == null ? new byte[0] : dictionary);
                    } else if (position == stream.length && produced < out.length) {
                        break;
                    }
                }
            } catch (DataFormatException e) {
                note(e.getMessage(), inflater.getTotalIn(), inflater.getTotalOut());
            } catch (IllegalArgumentException e) {
                note("wrong dictionary");
            }
        }
        inflater.end();
    }
}
