import java.util.Random;

/**
 * Takes the variance of each row of a table, and reuses a single row of 8 kB.
 * It runs with -Xmx2m, where VarianceKeepRows does not.
 */
public class VarianceReuseRow {
    static final int COLUMNS = 1000;

    public static void main(String[] args) {
        int rows = args.length > 0 ? Integer.parseInt(args[0]) : 1000;
        Random random = new Random(1);
        double[] row = new double[COLUMNS];
        double total = 0;
        for (int i = 0; i < rows; i++) {
            fill(row, random);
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
