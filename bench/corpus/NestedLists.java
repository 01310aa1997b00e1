import java.util.ArrayList;
import java.util.List;

/** A recursive parser and printer of bracketed lists. */
public class NestedLists {
    static class Parser {
        private final char[] input;
        private int at;

        Parser(String text) {
            input = text.toCharArray();
        }

        Object parse() {
            if (input[at] == '(') {
                at++;
                List<Object> list = new ArrayList<>();
                while (input[at] != ')') {
                    list.add(parse());
                    while (at < input.length && input[at] == ' ') {
                        at++;
                    }
                }
                at++;
                return list;
            }
            if (input[at] == '"') {
                StringBuilder text = new StringBuilder();
                char c;
                at++;
                while ((c = input[at++]) != '"') {
                    text.append(c == '\\' ? input[at++] : c);
                }
                return text.toString();
            }
            int number = 0;
            while (input[at] >= '0' && input[at] <= '9') {
                number = number * 10 + input[at++] - '0';
            }
            return number;
        }
    }

    static void print(Object value, StringBuilder out) {
        if (value instanceof List<?> list) {
            out.append('[');
            for (int i = 0; i < list.size(); i++) {
                if (i > 0) {
                    out.append(", ");
                }
                print(list.get(i), out);
            }
            out.append(']');
        } else if (value instanceof Integer number) {
            out.append(number.intValue());
        } else {
            out.append('\'').append(value).append('\'');
        }
    }

    static long roundTrip(int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            String text = "(\"order\" " + i + " ((1200 35) (\"green tea\" 48 (7 8 9))) \"say \\\"hi\\\"\")";
            Object value = new Parser(text).parse();
            StringBuilder out = new StringBuilder();
            print(value, out);
            sum += out.length() + value.hashCode();
        }
        return sum;
    }

    public static void main(String[] args) {
        System.out.println(roundTrip(7800));
    }
}
