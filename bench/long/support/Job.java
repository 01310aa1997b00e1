import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** The size and the checksum of a long job. A job's one argument is its scale: 1 unless given, and 0.1 for a tenth of the rounds. */
final class Job {
    final int rounds;
    private final boolean fullScale;
    private long checksum;

    Job(String[] args, int fullRounds) {
        double scale = args.length == 0 ? 1 : Double.parseDouble(args[0]);
        if (args.length > 1 || !(scale > 0)) {
            throw new IllegalArgumentException("the only argument is the scale, a positive number");
        }
        rounds = (int) Math.ceil(scale * fullRounds);
        fullScale = rounds == fullRounds;
    }

    /** Returns the text of a file that lies beside the jobs' sources. */
    static String resource(String name) {
        try (InputStream in = Job.class.getResourceAsStream(name)) {
            Check.that(in != null, "the folder of " + name + " is on the class path");
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Makes up a text with a sentence on each line. */
    static String lines(Prose prose, int count) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < count; i++) {
            text.append(prose.sentence()).append('\n');
        }
        return text.toString();
    }

    void add(long value) {
        checksum = 1_000_003 * checksum + value;
    }

    void add(String text) {
        add(text.hashCode());
    }

    /** Prints the checksum. At full scale it must be the one that OpenJDK computes. */
    void finish(long expected) {
        if (fullScale) {
            Check.result(expected, checksum);
        } else {
            System.out.println(checksum);
        }
    }
}
