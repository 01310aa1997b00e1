import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The library's string handling: formats, concatenates, matches, searches and encodes the lines of a web server's log. */
public class AccessLog {
    static final int ROUNDS = 5000;
    static final long EXPECTED = -8378432166867373341L;

    static final String[] METHODS = {"GET", "GET", "GET", "POST", "DELETE"};
    static final Pattern LINE = Pattern.compile("(\\w+) \\[(\\d\\d):(\\d\\d)] \"(GET|POST|DELETE) ([^ ?\"]+)(?:\\?([^\"]*))?\" (\\d+)");

    public static void main(String[] args) {
        Random random = new Random(15);
        Prose prose = new Prose(15, 400);
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            String path = "/" + prose.word() + "/" + round + (round % 10 == 0 ? "/\u0161koda" : "/index") + ".html";
            String query = round % 3 == 0 ? "?q=" + prose.word() + "&page=" + random.nextInt(50) : "";
            int size = random.nextInt(100_000);
            String line = String.format(Locale.ROOT, "%s [%02d:%02d] \"%s %s\" %d",
                    prose.word(), round / 60 % 24, round % 60, METHODS[round % METHODS.length], path + query, size);

            Matcher fields = LINE.matcher(new String(line.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8));
            Check.that(fields.matches() && fields.group(5).equals(path), "the path is read back");
            Check.that(Integer.parseInt(fields.group(7)) == size, "the size is read back");
            checksum = 31 * checksum + summary(fields.group(1), path, fields.group(6)).hashCode();
        }
        Check.result(EXPECTED, checksum);
    }

    static String summary(String user, String path, String query) {
        String page = path.substring(path.lastIndexOf('/') + 1, path.indexOf(".html"));
        String terms = query == null ? "-" : String.join(", ", query.replace('=', ' ').split("&"));
        return (user.toUpperCase(Locale.ROOT) + " ".repeat(3) + page + ": " + terms).strip();
    }
}
