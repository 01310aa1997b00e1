/** Walks permutations in order, flipping pancakes and counting inversions. */
public class PancakeFlips {
    static void reverse(int[] p, int i, int j) {
        for (; i < j; i++, j--) {
            int t = p[i];
            p[i] = p[j];
            p[j] = t;
        }
    }

    static boolean advance(int[] p) {
        int i = p.length - 2, j = p.length - 1;
        while (i >= 0 && p[i] >= p[i + 1]) {
            i--;
        }
        if (i < 0) {
            return false;
        }
        while (p[j] <= p[i]) {
            j--;
        }
        int t = p[i];
        p[i] = p[j];
        p[j] = t;
        reverse(p, i + 1, p.length - 1);
        return true;
    }

    static int flips(int[] p, int[] work, int n) {
        for (int i = 0; i < n; i++) {
            work[i] = p[i];
        }
        int count = 0, k;
        while ((k = work[0]) != 0) {
            int half = (k + 1) >> 1;
            for (int i = 0; i < half; i++) {
                int t = work[i];
                work[i] = work[k - i];
                work[k - i] = t;
            }
            count++;
        }
        return count;
    }

    public static void main(String[] args) {
        int most = 0, inversions = 0;
        for (int round = 0; round < 5; round++) {
            int[] p = {0, 1, 2, 3, 4, 5, 6, 7}, work = new int[8];
            do {
                most = Math.max(most, flips(p, work, p.length));
                for (int i = 1; i < p.length; i++) {
                    for (int j = 0; j < i; j++) {
                        if (p[j] > p[i]) {
                            inversions++;
                        }
                    }
                }
            } while (advance(p));
        }
        System.out.println(most + " " + inversions);
    }
}
