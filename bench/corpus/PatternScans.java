/** Naive, Knuth-Morris-Pratt and Rabin-Karp searches in characters. */
public class PatternScans {
    static int naive(char[] text, char[] pattern) {
        int found = 0;
        for (int i = 0; i <= text.length - pattern.length; i++) {
            int j = 0;
            while (j < pattern.length && text[i + j] == pattern[j]) {
                j++;
            }
            if (j == pattern.length) {
                found++;
            }
        }
        return found;
    }

    static int borders(char[] s, int length) {
        int[] fail = new int[s.length];
        int found = 0;
        for (int i = 1, k = 0; i < s.length; i++) {
            while (k > 0 && s[i] != s[k]) {
                k = fail[k - 1];
            }
            if (s[i] == s[k]) {
                k++;
            }
            fail[i] = k;
            found += k >= length ? 1 : 0;
        }
        return found;
    }

    static int rolling(char[] text, int m) {
        final long mod = 998244353L;
        long hash = 0, power = 1;
        for (int i = 0; i < m; i++) {
            hash = (hash * 131 + text[i]) % mod;
            power = power * 131 % mod;
        }
        long wanted = hash;
        int found = 0;
        for (int i = m; i < text.length; i++) {
            hash = (hash * 131 + text[i] + (mod - power) * text[i - m]) % mod;
            if (hash == wanted) {
                found++;
            }
        }
        return found;
    }

    public static void main(String[] args) {
        char[] text = new char[20000];
        java.util.Random random = new java.util.Random(6);
        for (int i = 0; i < text.length; i++) {
            text[i] = "acgt".charAt(random.nextInt(4));
        }
        int total = 0;
        for (int round = 0; round < 140; round++) {
            int m = 3 + round % 4;
            total += naive(text, java.util.Arrays.copyOf(text, m)) + borders(text, m) + rolling(text, m);
        }
        System.out.println(total);
    }
}
