/** Backtracking through instance methods: counts the ways to place ten queens. */
public class Queens {
    static final int ROUNDS = 30;
    static final long EXPECTED = 1066140L;

    private final int size;
    private final boolean[] columns;
    private final boolean[] rising;
    private final boolean[] falling;
    private long placements;

    Queens(int size) {
        this.size = size;
        columns = new boolean[size];
        rising = new boolean[2 * size];
        falling = new boolean[2 * size];
    }

    public static void main(String[] args) {
        long placements = 0;
        for (int round = 0; round < ROUNDS; round++) {
            Queens board = new Queens(10);
            Check.that(board.solutionsFrom(0) == 724, "ten queens can be placed in 724 ways");
            placements += board.placements;
        }
        Check.result(EXPECTED, placements);
    }

    int solutionsFrom(int row) {
        if (row == size) {
            return 1;
        }
        int solutions = 0;
        for (int column = 0; column < size; column++) {
            if (isFree(row, column)) {
                placements++;
                mark(row, column, true);
                solutions += solutionsFrom(row + 1);
                mark(row, column, false);
            }
        }
        return solutions;
    }

    private boolean isFree(int row, int column) {
        return !columns[column] && !rising[row + column] && !falling[row - column + size];
    }

    private void mark(int row, int column, boolean taken) {
        columns[column] = taken;
        rising[row + column] = taken;
        falling[row - column + size] = taken;
    }
}
