/** Longest common subsequence and edit distance. */
public class SequenceAlignment {
    static int common(char[] a, char[] b) {
        int[][] dp = new int[a.length + 1][b.length + 1];
        for (int i = 1; i <= a.length; i++) {
            for (int j = 1; j <= b.length; j++) {
                if (a[i - 1] == b[j - 1]) {
                    dp[i][j] = dp[i - 1][j - 1] + 1;
                } else {
                    dp[i][j] = Math.max(dp[i - 1][j], dp[i][j - 1]);
                }
            }
        }
        return dp[a.length][b.length];
    }

    static int edits(String s, String t) {
        int n = s.length(), m = t.length();
        int[] previous = new int[m + 1], current = new int[m + 1];
        for (int j = 0; j <= m; j++) {
            previous[j] = j;
        }
        for (int i = 1; i <= n; i++) {
            current[0] = i;
            char c = s.charAt(i - 1);
            for (int j = 1; j <= m; j++) {
                int cost = c == t.charAt(j - 1) ? 0 : 1;
                current[j] = Math.min(Math.min(current[j - 1] + 1, previous[j] + 1), previous[j - 1] + cost);
            }
            int[] swap = previous;
            previous = current;
            current = swap;
        }
        return previous[m];
    }

    public static void main(String[] args) {
        char[] a = new char[250], b = new char[250];
        int sum = 0;
        for (int round = 0; round < 15; round++) {
            for (int i = 0; i < a.length; i++) {
                a[i] = (char) ('a' + (i * i + round) % 7);
                b[i] = (char) ('a' + i * 13 % 31 % 7);
            }
            sum += common(a, b) + edits(new String(a, 0, 100), new String(b));
        }
        System.out.println(sum);
    }
}
