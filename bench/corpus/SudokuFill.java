/** Fills Sudoku grids by backtracking, with scans and with bit masks. */
public class SudokuFill {
    private final int[][] grid = new int[9][9];
    private final int[] rows = new int[9], columns = new int[9], boxes = new int[9];
    private long tries;

    boolean allowed(int row, int col, int digit) {
        for (int i = 0; i < 9; i++) {
            if (grid[row][i] == digit || grid[i][col] == digit) {
                return false;
            }
            if (grid[row / 3 * 3 + i / 3][col / 3 * 3 + i % 3] == digit) {
                return false;
            }
        }
        return true;
    }

    boolean scan(int cell) {
        if (cell == 81) {
            return true;
        }
        int row = cell / 9, col = cell % 9;
        for (int digit = 1; digit <= 9; digit++) {
            tries++;
            if (allowed(row, col, digit)) {
                grid[row][col] = digit;
                if (scan(cell + 1)) {
                    return true;
                }
                grid[row][col] = 0;
            }
        }
        return false;
    }

    void countFillings(int cell, int end) {
        tries++;
        if (cell == end) {
            return;
        }
        int r = cell / 9, c = cell % 9, b = r / 3 * 3 + c / 3;
        for (int free = ~(rows[r] | columns[c] | boxes[b]) & 0x1FF; free != 0; free &= free - 1) {
            int bit = free & -free;
            rows[r] |= bit;
            columns[c] |= bit;
            boxes[b] |= bit;
            countFillings(cell + 1, end);
            rows[r] ^= bit;
            columns[c] ^= bit;
            boxes[b] &= ~bit;
        }
    }

    public static void main(String[] args) {
        long total = 0;
        for (int round = 0; round < 200; round++) {
            SudokuFill puzzle = new SudokuFill();
            puzzle.scan(0);
            puzzle.countFillings(7, 11);
            total += puzzle.tries + puzzle.grid[8][round % 9];
        }
        System.out.println(total);
    }
}
