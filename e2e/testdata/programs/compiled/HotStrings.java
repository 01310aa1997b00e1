// flags: -Xbatch
import static java.nio.charset.StandardCharsets.*;

import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;

/** The loops over text in hot code, at each length around the widths of vectors and the limits of short inputs. */
public class HotStrings {
    static final Random random = new Random(1);
    static long sum;

    interface Case { void run(String text, int at) throws Exception; }

    static void note(long value) { sum = 31 * sum + value; }

    /** Equality also shows that the coder is right, and that the array is padded with zeros. */
    static void note(String text) {
        note(text.hashCode());
        note(text.equals(new String(text.toCharArray())) ? text.length() : -1);
    }

    /** Each text has few letters, so that searches find much, and perhaps one char of another kind. */
    static void test(String name, Case c) throws Exception {
        sum = 0;
        for (int round = 0; round < 2; round++) {
            for (int length = 0; length < 270; length += length < 70 || length > 254 ? 1 : 15) {
                for (char odd : "aZ\u00e9\u0161".toCharArray()) {
                    char[] chars = new char[length];
                    for (int i = 0; i < length; i++) chars[i] = (char) ('a' + random.nextInt(3));
                    int at = round == 0 ? Math.max(length - 1, 0) : random.nextInt(length + 1);
                    if (at < length) chars[at] = odd;
                    c.run(new String(chars), at);
                }
            }
        }
        System.out.println(name + " " + sum);
    }

    static long nearPowerOfTen() {
        long power = 1;
        for (int n = random.nextInt(19); n > 0; n--) power *= 10;
        return (power + random.nextInt(3) - 1) * (random.nextBoolean() ? 1 : -1);
    }

    public static void main(String[] args) throws Exception {
        test("search", (text, at) -> {
            for (char c : "aZ\u00e9\u0161\u6161\0".toCharArray()) {
                note(text.indexOf(c));
                note(text.indexOf(c, at - 1));
                note(text.indexOf(c, at + 1));
            }
            String part = text.substring(Math.max(at - random.nextInt(9), 0), Math.min(at + random.nextInt(3), text.length()));
            for (String wanted : new String[] {part, part + "a", part + "\0", "abcab", text, text + "a"}) {
                note(text.indexOf(wanted));
                note(text.indexOf(wanted, at - 3));
                note(text.lastIndexOf(wanted));
            }
            StringBuilder shortened = new StringBuilder(text);
            shortened.setLength(at);
            note(shortened.indexOf(part));
        });
        test("compare", (text, at) -> {
            for (String other : new String[] {text.substring(0, at), text.replace('\u0161', '\u0261').replace('Z', '\u00ff'), text}) {
                note(text.compareTo(other));
                note(other.compareTo(text));
                note(text.compareToIgnoreCase(other));
                note(text.regionMatches(1, other, 1, at) ? 1 : 0);
                note(text.startsWith(other) ? 1 : 0);
            }
        });
        test("change", (text, at) -> {
            note(text.toUpperCase(Locale.ROOT));
            note(text.toLowerCase(Locale.ROOT));
            note(text.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT));
            note(text.replace('a', 'b'));
            note(text.replace("ab", "c"));
            note(text.substring(at % 5 * at / 5));
        });
        test("recode", (text, at) -> {
            char[] chars = new char[text.length() + 6];
            text.getChars(at / 4, text.length(), chars, at % 4);
            note(Arrays.hashCode(chars));
            note(new String(chars, at % 3, text.length()));
            note(new StringBuilder("\u0161").append(text).append(chars).toString());
            for (Charset charset : new Charset[] {UTF_8, ISO_8859_1, US_ASCII}) {
                byte[] bytes = text.getBytes(charset);
                note(new String(bytes, at % 2, bytes.length - at % 2, charset));
                var encoder = charset.newEncoder().onUnmappableCharacter(CodingErrorAction.REPLACE);
                note(charset.decode(encoder.encode(CharBuffer.wrap(chars))).toString());
            }
        });
        test("concatenate", (text, at) -> {
            long wide = switch (at % 4) {
                case 0 -> nearPowerOfTen();
                case 1 -> Long.MIN_VALUE - random.nextInt(2);
                default -> random.nextLong() >> random.nextInt(64);
            };
            int narrow = at % 8 == 1 ? Integer.MIN_VALUE : (int) wide;
            char c = text.isEmpty() ? '\0' : text.charAt(Math.min(at, text.length() - 1));
            String maybe = at % 3 == 0 ? null : text.substring(at);
            note(text + maybe);
            note("" + wide);
            note(narrow + ":" + wide + c + (byte) wide + (short) wide + (at % 2 == 0));
            note("\u043a\u043b" + wide + text + (at % 2 == 0) + c + "eight by" + maybe + narrow);
            note("a constant of several words " + text + 0.5 * at);
            Integer boxed = at % 5 == 0 ? null : narrow;
            note(boxed + "," + (Long) wide + (Character) c);
            note(text + (Short) (short) wide + (Boolean) (at % 2 == 0));
            // Whatever a concatenation gave up on must not show in the next object.
            note(Arrays.hashCode(new long[40]));
        });
    }
}
