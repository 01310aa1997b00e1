import java.text.*;
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.util.*;
import java.util.regex.*;

public class Texts {
    public static long stringFormat() {
        long sum = 0;
        for (int i = 0; i < 300_000; i++) sum += String.format(Locale.US, "%6d %-8s %.2f %x", i, "item", i / 7.0, i).hashCode();
        return sum;
    }

    public static long numbersAsText() {
        long sum = 0;
        for (int i = 0; i < 1_500_000; i++) {
            sum += (long) Double.parseDouble(Double.toString(i / 7.0)) + Long.parseLong(Long.toString(i * 1_000_003L));
        }
        return sum;
    }

    public static long datesAndAmounts() {
        var dates = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.US);
        var amounts = new DecimalFormat("#,##0.00", DecimalFormatSymbols.getInstance(Locale.US));
        LocalDateTime start = LocalDateTime.of(2020, 1, 1, 0, 0);
        long sum = 0;
        for (int i = 0; i < 200_000; i++) {
            sum += LocalDateTime.parse(start.plusMinutes(i * 17L).format(dates), dates).getDayOfYear();
            sum += amounts.format(i * 1.37).hashCode();
        }
        return sum;
    }

    public static long regexSearches() {
        String text = new String(Sweep.text(1 << 20));
        Pattern pattern = Pattern.compile("\\b([a-f]\\w*)(\\d{2})\\s+(\\w+z|9\\w+)");
        long sum = 0;
        for (int i = 0; i < 20; i++) {
            for (Matcher matcher = pattern.matcher(text); matcher.find(); ) sum += matcher.group(1).length() + matcher.start();
        }
        return sum;
    }

    public static long smallRegexes() {
        long sum = 0;
        for (int i = 0; i < 200_000; i++) {
            String line = "user" + i + "@example.org,  " + i % 97 + " ,ok";
            String[] fields = line.split("\\s*,\\s*");
            if (fields[0].matches("[\\w.]+@[\\w.]+")) sum += line.replaceAll("\\d+", "#").length() + fields[1].length();
        }
        return sum;
    }

    public static long largeStrings() {
        String text = new String(Sweep.text(1 << 16));
        long sum = 0;
        for (int i = 0; i < 1500; i++) {
            String upper = text.toUpperCase(Locale.ROOT), joined = text.replace(' ', '_');
            sum += upper.hashCode() + joined.indexOf("zz_zz") + text.compareTo(text.substring(0, 60_000 + i));
            sum += text.equalsIgnoreCase(upper) ? text.lastIndexOf('!') : text.length();
        }
        return sum;
    }

    public static long smallStrings() {
        String[] words = new String(Sweep.text(6000)).split(" ");
        long sum = 0;
        for (int i = 0; i < 5_000_000; i++) {
            String key = words[i % words.length] + ":" + (i & 255);
            sum += key.substring(key.indexOf(':') + 1).hashCode() + key.toUpperCase(Locale.ROOT).compareTo(key);
            if (key.startsWith("a") || key.contains("9:")) sum += key.trim().toCharArray().length;
        }
        return sum;
    }
}
