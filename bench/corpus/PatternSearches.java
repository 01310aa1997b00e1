import java.util.Scanner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Regular expressions that find, validate and rewrite, and a Scanner. */
public class PatternSearches {
    static final Pattern MEASURE = Pattern.compile("(\\d+(?:\\.\\d+)?)\\s*(kg|ml|cm)\\b");
    static final Pattern CODE = Pattern.compile("^[A-Z]{2,3}-[0-9a-f]+(_\\w+)*$");
    static final String RECIPE = "Mix 2.5 kg of flour with 750ml  of water,   roll to 30 cm and bake for 45 minutes.";

    static long extract(int rounds) {
        long sum = 0;
        for (int i = 0; i < rounds; i++) {
            Matcher matcher = MEASURE.matcher(RECIPE);
            while (matcher.find()) {
                sum += matcher.group(1).length() + matcher.start(2);
            }
        }
        return sum;
    }

    static long validate(int count) {
        String[] prefixes = {"AB-", "XYZ-", "q-", "LONG-"};
        int valid = 0;
        for (int i = 0; i < count; i++) {
            if (CODE.matcher(prefixes[i % 4] + Integer.toHexString(i * 977) + "_spare_part").matches()) {
                valid++;
            }
        }
        return valid;
    }

    static long rewrite(int rounds) {
        long sum = 0;
        for (int i = 0; i < rounds; i++) {
            sum += RECIPE.replaceAll("[^a-zA-Z ]", "").split("\\s+").length;
        }
        return sum;
    }

    static long scanNumbers(int count) {
        long sum = 0;
        try (Scanner scanner = new Scanner("17 apples 2048 -5\n".repeat(count))) {
            while (scanner.hasNext()) {
                sum += scanner.hasNextInt() ? scanner.nextInt() : scanner.next().length();
            }
        }
        return sum;
    }

    public static void main(String[] args) {
        System.out.println(extract(1500));
        System.out.println(validate(7000));
        System.out.println(rewrite(410));
        System.out.println(scanNumbers(450));
    }
}
