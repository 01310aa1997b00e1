import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.Locale;

/** Reports made by format, concatenation and writers. */
public class PrintedReports {
    record Line(String item, int quantity, double price) {}

    static long formatted(int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            String row = String.format(Locale.ROOT, "%-10s %5d %8.2f %04x", "part" + i % 9, i, i * 0.37, i & 0xffff);
            sum += row.hashCode();
        }
        return sum;
    }

    static long concatenated(int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            String row = "";
            for (int column = 1; column <= 6; column++) {
                row += (long) i * column + (column % 3 == 0 ? ";" : " ");
            }
            sum += row.length() + new Line(row, i, i / 4.0).toString().length();
        }
        return sum;
    }

    static long written(int count) throws IOException {
        StringWriter text = new StringWriter();
        try (PrintWriter out = new PrintWriter(new BufferedWriter(text))) {
            for (int i = 1; i <= count; i++) {
                out.print(i);
                out.print(' ');
                out.println(i % 15 == 0 ? "FizzBuzz" : i % 5 == 0 ? "Buzz" : i % 3 == 0 ? "Fizz" : "-");
            }
        }
        long sum = 0;
        try (BufferedReader in = new BufferedReader(new StringReader(text.toString()))) {
            String line;
            while ((line = in.readLine()) != null) {
                sum += line.length();
            }
        }
        return sum;
    }

    public static void main(String[] args) throws IOException {
        System.out.println(formatted(740));
        System.out.println(concatenated(2200));
        System.out.println(written(23_000));
    }
}
