import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringTokenizer;

/** Text cut and joined with split, trim, indexOf and replace. */
public class DelimitedRows {
    static long parseRows(int count) {
        double total = 0;
        for (int i = 0; i < count; i++) {
            String line = i + ", Widget " + i % 50 + " ," + i % 90 + ".25," + (i % 3 == 0);
            String[] fields = line.split(",");
            total += Long.parseLong(fields[0]) + fields[1].trim().toLowerCase().length();
            if (Boolean.parseBoolean(fields[3])) {
                total += Double.parseDouble(fields[2]);
            }
        }
        return (long) total;
    }

    static long settings(int rounds) {
        String file = "# display\nwidth = 1280\nheight=720\n\ntitle = Main Window\ntheme.colour = dark blue\n";
        long sum = 0;
        for (int round = 0; round < rounds; round++) {
            Map<String, String> values = new LinkedHashMap<>();
            StringTokenizer lines = new StringTokenizer(file, "\n");
            while (lines.hasMoreTokens()) {
                String line = lines.nextToken();
                int equals = line.indexOf('=');
                if (!line.startsWith("#") && equals != -1) {
                    values.put(line.substring(0, equals).strip(), line.substring(equals + 1).strip());
                }
            }
            sum += values.toString().length();
        }
        return sum;
    }

    static long templates(int count) {
        String template = "Dear {name}, your order {id} ships to <{city}> today.";
        long sum = 0;
        for (int i = 0; i < count; i++) {
            String letter = template.replace("{name}", "customer")
                    .replace("{id}", Integer.toHexString(i))
                    .replace('<', '[');
            if (letter.contains("ff") || letter.equalsIgnoreCase(template)) {
                sum++;
            }
            sum += String.join("|", letter, "end").lastIndexOf("order");
        }
        return sum;
    }

    public static void main(String[] args) {
        System.out.println(parseRows(5200));
        System.out.println(settings(1700));
        System.out.println(templates(7200));
    }
}
