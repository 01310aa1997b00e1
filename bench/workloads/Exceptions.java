import java.util.Map;

/** Exceptions thrown by the program, the library and the VM: validates rows, of which half are bad. */
public class Exceptions {
    static final int ROUNDS = 16_000;
    static final long EXPECTED = 6264000L;

    static final Map<String, Integer> STOCK = Map.of("bolt", 900, "nut", 500, "washer", 40);
    static final String[][] ROWS = {
        {"bolt", "120", "4"}, {"nut", "twelve", "1"}, {"washer", "30", "3"}, {"bolt", "10", "0"}, {"nut", "75", "5"},
        {"screw", "5", "1"}, {"bolt", "640", "8"}, {"washer", "41", "1"}, {"nut", "9", "9"}, {"nut", "3"},
    };

    static class BadRowException extends Exception {
        BadRowException(String message, Throwable cause) {
            super(message, cause);
        }
    }

    static class Transaction implements AutoCloseable {
        static int open;

        Transaction() {
            open++;
        }

        int perBox(String[] row) {
            int quantity = Integer.parseInt(row[1]);
            if (quantity > STOCK.get(row[0])) {
                throw new IllegalStateException("too few in stock: " + row[0]);
            }
            return quantity / Integer.parseInt(row[2]);
        }

        @Override
        public void close() {
            open--;
        }
    }

    public static void main(String[] args) {
        long checksum = 0;
        int attempts = 0;
        for (int round = 0; round < ROUNDS; round++) {
            for (String[] row : ROWS) {
                try {
                    checksum += handle(row, round % 8);
                } catch (BadRowException e) {
                    checksum += e.getMessage().length() + e.getCause().getClass().getName().length();
                } finally {
                    attempts++;
                }
            }
        }
        Check.that(Transaction.open == 0 && attempts == ROUNDS * ROWS.length, "every clean-up ran");
        Check.result(EXPECTED, checksum);
    }

    /** Stands for the layers of an application that an exception passes through. */
    static int handle(String[] row, int layers) throws BadRowException {
        return layers == 0 ? process(row) : handle(row, layers - 1) + 1;
    }

    static int process(String[] row) throws BadRowException {
        try (Transaction transaction = new Transaction()) {
            return transaction.perBox(row);
        } catch (NumberFormatException | ArithmeticException e) {
            throw new BadRowException("bad number", e);
        } catch (RuntimeException e) {
            throw new BadRowException("cannot be delivered", e);
        }
    }
}
