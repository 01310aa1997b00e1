import java.sql.*;

/** The loop that BenchmarkScan races. As a program, it prints the nanoseconds of its median scan. */
public class Scan {
    static final String QUERY = "select id, name, price from goods";

    static void fill(String url, int rows) throws SQLException {
        DriverManager.getConnection(url).createStatement().execute("create table goods(id int primary key, name varchar, price double)"
            + " as select x, 'item ' || x, x / 4.0 from system_range(1, " + rows + ")");
    }

    static long scan(String url) throws SQLException {
        long sum = 0;
        try (Connection connection = DriverManager.getConnection(url); ResultSet rows = connection.prepareStatement(QUERY).executeQuery()) {
            while (rows.next()) sum += rows.getLong(1) + rows.getString(2).length() + (long) rows.getDouble(3);
        }
        return sum;
    }

    public static void main(String[] args) throws SQLException {
        fill(args[0], Integer.parseInt(args[1]));
        long[] times = new long[Integer.parseInt(args[2])];
        for (int i = 0; i < times.length; i++) {
            long start = System.nanoTime();
            scan(args[0]);
            times[i] = System.nanoTime() - start;
        }
        java.util.Arrays.sort(times);
        System.out.print(times[times.length / 2]);
    }
}
