import java.util.stream.Stream;

/** Dynamic programming in two-dimensional arrays: finds the nearest dictionary word by edit distance. */
public class Spelling {
    static final int ROUNDS = 70;
    static final long EXPECTED = -746442332795409077L;

    public static void main(String[] args) {
        Check.that(distance("kitten", "sitting") == 3, "kitten is three edits from sitting");
        String[] dictionary = Stream.generate(new Prose(3, 2000)::word).limit(500).toArray(String[]::new);
        Prose typist = new Prose(4, 2000);
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            checksum = 31 * checksum + nearest(typist.word(), dictionary).hashCode();
        }
        Check.result(EXPECTED, checksum);
    }

    static String nearest(String typed, String[] dictionary) {
        String best = null;
        int bestDistance = Integer.MAX_VALUE;
        for (String word : dictionary) {
            int distance = distance(typed, word);
            if (distance < bestDistance) {
                best = word;
                bestDistance = distance;
            }
        }
        return best;
    }

    static int distance(String a, String b) {
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            edits[i][0] = i;
        }
        for (int j = 0; j <= b.length(); j++) {
            edits[0][j] = j;
        }
        for (int i = 1; i <= a.length(); i++) {
            for (int j = 1; j <= b.length(); j++) {
                int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
            }
        }
        return edits[a.length()][b.length()];
    }
}
