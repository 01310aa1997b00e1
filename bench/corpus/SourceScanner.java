import java.util.EnumMap;
import java.util.Map;
import java.util.Set;

/** A tokenizer for a small language and a tally of its tokens. */
public class SourceScanner {
    enum Type { WORD, KEYWORD, NUMBER, SYMBOL, END }

    record Token(Type type, String text) {}

    static class Lexer {
        private static final Set<String> KEYWORDS = Set.of("if", "else", "while", "return", "let");
        private final String source;
        private int position;

        Lexer(String source) {
            this.source = source;
        }

        private char peek() {
            return position < source.length() ? source.charAt(position) : '\0';
        }

        Token next() {
            while (Character.isWhitespace(peek())) {
                position++;
            }
            int start = position;
            char c = peek();
            if (c == '\0') {
                return new Token(Type.END, "");
            }
            if (Character.isLetter(c)) {
                while (Character.isLetterOrDigit(peek()) || peek() == '_') {
                    position++;
                }
                String text = source.substring(start, position);
                return new Token(KEYWORDS.contains(text) ? Type.KEYWORD : Type.WORD, text);
            }
            if (c >= '0' && c <= '9') {
                while (Character.isDigit(peek())) {
                    position++;
                }
                return new Token(Type.NUMBER, source.substring(start, position));
            }
            position++;
            return new Token(Type.SYMBOL, String.valueOf(c));
        }
    }

    static long scan(int lines) {
        String line = "let row_count = 1024; while (total < 99) { if (x1) return width * 7; }\n";
        Lexer lexer = new Lexer(line.repeat(lines));
        Map<Type, Integer> tally = new EnumMap<>(Type.class);
        long sum = 0;
        for (Token token = lexer.next(); token.type() != Type.END; token = lexer.next()) {
            tally.merge(token.type(), 1, Integer::sum);
            switch (token.type()) {
                case NUMBER -> sum += Integer.parseInt(token.text());
                case WORD, KEYWORD -> sum += token.text().hashCode();
                default -> sum++;
            }
        }
        return sum + tally.get(Type.WORD);
    }

    public static void main(String[] args) {
        System.out.println(scan(2800));
    }
}
