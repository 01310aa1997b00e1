import java.util.Random;

/**
 * Takes the variance of each row of a table, and keeps every row: 8 MB for 1000 rows.
 * With -Xmx2m it ends in OutOfMemoryError. VarianceReuseRow gets the same result in that heap.
 */
public class VarianceKeepRows {
    static final int COLUMNS = 1000;

    public static void main(String[] args) {
        int rows = args.length > 0 ? Integer.parseInt(args[0]) : 1000;
        Random random = new Random(1);
        double[][] table = new double[rows][COLUMNS];
        for (double[] row : table) {
            fill(row, random);
        }
        double total = 0;
        for (double[] row : table) {
            total += variance(row);
        }
        System.out.println("mean variance of " + rows + " rows: " + total / rows);
    }

    static void fill(double[] row, Random random) {
        for (int i = 0; i < row.length; i++) {
            row[i] = random.nextDouble();
        }
    }

    static double variance(double[] row) {
        double sum = 0;
        for (double x : row) {
            sum += x;
        }
        double mean = sum / row.length;
        double squares = 0;
        for (double x : row) {
            squares += (x - mean) * (x - mean);
        }
        return squares / row.length;
    }
}
