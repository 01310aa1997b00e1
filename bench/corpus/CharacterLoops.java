/** Loops over the characters of strings, building new ones. */
public class CharacterLoops {
    static final String TEXT = "Sooo many bookkeepers seem to refer to a level racecar at noon, 1000 times a week!";

    static long runLengths(int rounds) {
        long sum = 0;
        for (int round = 0; round < rounds; round++) {
            StringBuilder sb = new StringBuilder();
            int i = 0;
            while (i < TEXT.length()) {
                int j = i;
                while (j < TEXT.length() && TEXT.charAt(j) == TEXT.charAt(i)) {
                    j++;
                }
                sb.append(TEXT.charAt(i));
                if (j - i > 1) {
                    sb.append(j - i);
                }
                i = j;
            }
            sum += sb.toString().hashCode();
        }
        return sum;
    }

    static long cipher(int rounds) {
        long sum = 0;
        for (int shift = 0; shift < rounds; shift++) {
            StringBuilder secret = new StringBuilder(TEXT.length());
            for (char c : TEXT.toCharArray()) {
                if (Character.isUpperCase(c)) {
                    secret.append((char) ('A' + (c - 'A' + shift) % 26));
                } else if (Character.isLowerCase(c)) {
                    secret.append((char) ('a' + (c - 'a' + shift) % 26));
                } else {
                    secret.append(c);
                }
            }
            sum += secret.reverse().chars().filter(c -> c == 'e').count();
        }
        return sum;
    }

    static boolean isPalindrome(String s) {
        for (int left = 0, right = s.length() - 1; left < right; left++, right--) {
            if (s.charAt(left) != s.charAt(right)) {
                return false;
            }
        }
        return true;
    }

    static long palindromes(int count) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            int start = i % (TEXT.length() - 8);
            if (isPalindrome(TEXT.substring(start, start + 2 + i % 7))) {
                found++;
            }
        }
        return found;
    }

    public static void main(String[] args) {
        System.out.println(runLengths(1000));
        System.out.println(cipher(1300));
        System.out.println(palindromes(92_000));
    }
}
