/** Places queens with flag arrays, with a safety scan and with bit masks. */
public class QueenPlacements {
    static int n = 8;
    static boolean[] column = new boolean[n], rising = new boolean[2 * n], falling = new boolean[2 * n];

    static int flags(int row) {
        if (row == n) {
            return 1;
        }
        int count = 0;
        for (int c = 0; c < n; c++) {
            if (!column[c] && !rising[row + c] && !falling[row - c + n]) {
                column[c] = rising[row + c] = falling[row - c + n] = true;
                count += flags(row + 1);
                column[c] = rising[row + c] = falling[row - c + n] = false;
            }
        }
        return count;
    }

    static boolean safe(int[] queens, int row, int col) {
        for (int r = 0; r < row; r++) {
            if (queens[r] == col || Math.abs(queens[r] - col) == row - r) {
                return false;
            }
        }
        return true;
    }

    static int scanning(int[] queens, int row) {
        int count = row == queens.length ? 1 : 0;
        for (int col = 0; col < queens.length; col++) {
            if (safe(queens, row, col)) {
                queens[row] = col;
                count += scanning(queens, row + 1);
            }
        }
        return count;
    }

    static long masks(int all, int cols, int left, int right) {
        if (cols == all) {
            return 1;
        }
        long count = 0;
        int free = all & ~(cols | left | right);
        while (free != 0) {
            int bit = free & -free;
            free -= bit;
            count += masks(all, cols | bit, (left | bit) << 1, (right | bit) >> 1);
        }
        return count;
    }

    public static void main(String[] args) {
        long total = 0;
        for (int round = 0; round < 140; round++) {
            total += flags(0) + scanning(new int[7], 0) + masks(511, 0, 0, 0);
        }
        System.out.println(total);
    }
}
