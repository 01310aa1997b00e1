import java.util.Random;

/** Makes up text in which, as in real text, a few words are common and most are rare. */
final class Prose {
    private static final String[] SYLLABLES =
            "an ber co da el fin gra ho is ju ka lor me nu ost pre qui ra sen tu ve wal".split(" ");

    private final Random random;
    private final String[] vocabulary;

    Prose(long seed, int words) {
        random = new Random(seed);
        vocabulary = new String[words];
        for (int i = 0; i < words; i++) {
            StringBuilder word = new StringBuilder();
            for (int n = 1 + random.nextInt(4); n > 0; n--) {
                word.append(SYLLABLES[random.nextInt(SYLLABLES.length)]);
            }
            vocabulary[i] = word.toString();
        }
    }

    String word() {
        double x = random.nextDouble();
        return vocabulary[(int) (x * x * x * vocabulary.length)];
    }

    String sentence() {
        StringBuilder text = new StringBuilder(word());
        text.setCharAt(0, Character.toUpperCase(text.charAt(0)));
        for (int n = 4 + random.nextInt(10); n > 0; n--) {
            text.append(' ').append(word());
        }
        return text.append('.').toString();
    }
}
