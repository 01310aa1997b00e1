import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Strings a character at a time, switches and type tests: writes JSON and parses it back. */
public class Json {
    static final int ROUNDS = 9;
    static final long EXPECTED = 6761025630L;

    private final String text;
    private int position;

    Json(String text) {
        this.text = text;
    }

    public static void main(String[] args) {
        Random random = new Random(14);
        Prose prose = new Prose(14, 500);
        List<Object> people = new ArrayList<>();
        for (long id = 0; id < 400; id++) {
            Map<String, Object> person = new LinkedHashMap<>();
            person.put("id", id);
            person.put("name", prose.word());
            person.put("motto", '"' + prose.sentence() + "\"\n");
            person.put("active", random.nextBoolean());
            person.put("manager", id % 7 == 0 ? null : id / 7);
            person.put("scores", random.longs(5, -1000, 100_000).boxed().toList());
            people.add(person);
        }
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            StringBuilder out = new StringBuilder();
            write(people, out);
            String text = out.toString();
            Check.that(people.equals(new Json(text).value()), "parsing undoes writing");
            checksum += text.hashCode();
        }
        Check.result(EXPECTED, checksum);
    }

    static void write(Object value, StringBuilder out) {
        String separator = "";
        if (value instanceof Map<?, ?> map) {
            out.append('{');
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                write(entry.getKey(), out.append(separator));
                write(entry.getValue(), out.append(": "));
                separator = ", ";
            }
            out.append('}');
        } else if (value instanceof List<?> list) {
            out.append('[');
            for (Object element : list) {
                write(element, out.append(separator));
                separator = ", ";
            }
            out.append(']');
        } else if (value instanceof String string) {
            out.append('"');
            for (char c : string.toCharArray()) {
                switch (c) {
                    case '"', '\\' -> out.append('\\').append(c);
                    case '\n' -> out.append("\\n");
                    default -> out.append(c);
                }
            }
            out.append('"');
        } else {
            out.append(value);
        }
    }

    Object value() {
        return switch (peek()) {
            case '{' -> object();
            case '[' -> array();
            case '"' -> string();
            default -> literal();
        };
    }

    private Map<String, Object> object() {
        Map<String, Object> object = new LinkedHashMap<>();
        accept('{');
        while (!accept('}')) {
            String key = string();
            accept(':');
            object.put(key, value());
            accept(',');
        }
        return object;
    }

    private List<Object> array() {
        List<Object> array = new ArrayList<>();
        accept('[');
        while (!accept(']')) {
            array.add(value());
            accept(',');
        }
        return array;
    }

    private String string() {
        StringBuilder string = new StringBuilder();
        accept('"');
        for (char c; (c = text.charAt(position++)) != '"'; ) {
            if (c == '\\') {
                char escaped = text.charAt(position++);
                c = escaped == 'n' ? '\n' : escaped;
            }
            string.append(c);
        }
        return string.toString();
    }

    private Object literal() {
        int start = position;
        while (Character.isLetterOrDigit(text.charAt(position)) || text.charAt(position) == '-') {
            position++;
        }
        String word = text.substring(start, position);
        return switch (word) {
            case "null" -> null;
            case "true" -> true;
            case "false" -> false;
            default -> Long.valueOf(word);
        };
    }

    private char peek() {
        while (Character.isWhitespace(text.charAt(position))) {
            position++;
        }
        return text.charAt(position);
    }

    private boolean accept(char expected) {
        boolean found = peek() == expected;
        if (found) {
            position++;
        }
        return found;
    }
}
