package fastjvm;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.sql.*;
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import java.util.UUID;

/**
 * The Java half of a statement of package jdbc. Arguments and batches of rows cross as bytes, in the form that values.go and batch.go describe,
 * since a call from Go for each value would cost more than the driver does. It is one class, so that it is one file to define.
 */
final class JdbcStatement {
    static final byte NULL = 0, BOOLEAN = 1, INTEGER = 2, FLOAT = 3, TEXT = 4, BYTES = 5, TIME = 6, DECIMAL = 7;
    static final int HEADER_SIZE = 5;

    /** Batches start small, for a caller that wants one row, and grow. A slow query's rows are not held back for long. */
    static final int FIRST_ROWS = 16, MOST_ROWS = 8192, MOST_BYTES = 100_000, SHORT_TEXT = 64;
    static final long MOST_NANOS = 20_000_000;

    private final Connection connection;
    private final PreparedStatement statement;
    private boolean hasKeys;
    /** Set once the driver has refused a class of java.time. It then gets those of java.sql. */
    private Calendar legacyCalendar;

    private ResultSet rows;
    private int[] types;
    private int batchRows;
    /** What went wrong after the rows of the last batch. */
    private SQLException unreported;
    private ByteBuffer out = newBuffer(256);

    private volatile boolean isUnwanted;
    /** The thread that is in the driver. The monitor keeps a late cancel from reaching the next statement. */
    private Thread runner;

    JdbcStatement(Connection connection, String sql, boolean wantsKeys) throws SQLException {
        this.connection = connection;
        PreparedStatement prepared = null;
        if (wantsKeys) {
            try {
                prepared = connection.prepareStatement(sql, Statement.RETURN_GENERATED_KEYS);
                hasKeys = true;
            } catch (SQLFeatureNotSupportedException e) {
                hasKeys = false;
            }
        }
        statement = hasKeys ? prepared : connection.prepareStatement(sql);
    }

    /** Returns the count of changed rows, and the generated key if there is one. */
    long[] update(byte[] arguments) throws SQLException {
        begin();
        try {
            bind(arguments);
            if (statement.execute()) {
                statement.getResultSet().close();
                return new long[] {0};
            }
            long count = Math.max(0, statement.getUpdateCount());
            if (hasKeys && count == 1) {
                try (ResultSet keys = statement.getGeneratedKeys()) {
                    if (keys != null && keys.next() && keys.getObject(1) instanceof Number key) return new long[] {count, key.longValue()};
                }
            }
            return new long[] {count};
        } finally {
            end();
        }
    }

    /** Returns the number of columns, their names, and the first batch. */
    byte[] query(byte[] arguments) throws SQLException {
        begin();
        try {
            bind(arguments);
            boolean hasRows = statement.execute();
            while (!hasRows && statement.getUpdateCount() != -1) hasRows = statement.getMoreResults();
            rows = hasRows ? statement.getResultSet() : null;
            batchRows = FIRST_ROWS;
            unreported = null;
            isUnwanted = false;
            out.clear().position(HEADER_SIZE);
            putColumns();
            return batch();
        } finally {
            end();
        }
    }

    byte[] fetch() throws SQLException {
        if (unreported != null) throw unreported;
        begin();
        try {
            out.clear().position(HEADER_SIZE);
            return batch();
        } finally {
            end();
        }
    }

    ResultSetMetaData columns() throws SQLException {
        return rows.getMetaData();
    }

    /** Ends a fetch that is under way, after its present row. */
    void stopFetching() {
        isUnwanted = true;
    }

    void closeRows() throws SQLException {
        ResultSet closing = rows;
        rows = null;
        if (out.capacity() > 2 * MOST_BYTES) out = newBuffer(MOST_BYTES);
        if (closing != null) closing.close();
    }

    void close() throws SQLException {
        statement.close();
    }

    /** A driver that has no cancel, such as Derby's, is interrupted instead. */
    synchronized void cancel() throws SQLException {
        if (runner == null) return;
        isUnwanted = true;
        try {
            statement.cancel();
        } catch (SQLFeatureNotSupportedException e) {
            runner.interrupt();
        }
    }

    /** HSQLDB's cancel waits for the statement's own monitor, but that of another statement stops whatever the connection runs. */
    void cancelThroughSibling() throws SQLException {
        try (Statement sibling = connection.createStatement()) {
            sibling.cancel();
        }
    }

    private synchronized void begin() {
        runner = Thread.currentThread();
    }

    private synchronized void end() {
        runner = null;
        Thread.interrupted();
    }

    private void bind(byte[] arguments) throws SQLException {
        statement.clearParameters();
        ByteBuffer in = ByteBuffer.wrap(arguments).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 1; in.hasRemaining(); i++) {
            switch (in.get()) {
                case NULL -> statement.setNull(i, parameterType(i, Types.NULL));
                case BOOLEAN -> statement.setBoolean(i, in.get() != 0);
                case INTEGER -> statement.setLong(i, in.getLong());
                case FLOAT -> statement.setDouble(i, in.getDouble());
                case TEXT -> statement.setString(i, new String(getBytes(in), StandardCharsets.UTF_8));
                case BYTES -> statement.setBytes(i, getBytes(in));
                case DECIMAL -> statement.setBigDecimal(i, new BigDecimal(new String(getBytes(in), StandardCharsets.UTF_8)));
                default -> setTime(i, Instant.ofEpochSecond(in.getLong(), in.getInt()).atOffset(ZoneOffset.ofTotalSeconds(in.getInt())));
            }
        }
    }

    private static byte[] getBytes(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return bytes;
    }

    /** A driver need not know the types of parameters. */
    private int parameterType(int i, int otherwise) {
        try {
            return statement.getParameterMetaData().getParameterType(i);
        } catch (SQLException e) {
            return otherwise;
        }
    }

    /** A date or a time of day is what the clock shows in the value's own zone. A timestamp without a zone is in UTC. */
    private void setTime(int i, OffsetDateTime time) throws SQLException {
        int type = parameterType(i, Types.TIMESTAMP);
        if (legacyCalendar == null) {
            try {
                if (type == Types.TIME) { // HSQLDB would move a LocalTime into the default zone
                    statement.setObject(i, time.format(DateTimeFormatter.ISO_LOCAL_TIME), type);
                    return;
                }
                statement.setObject(i, switch (type) {
                    case Types.DATE -> time.toLocalDate();
                    case Types.TIME_WITH_TIMEZONE -> time.toOffsetTime();
                    case Types.TIMESTAMP_WITH_TIMEZONE -> time;
                    default -> time.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
                });
                return;
            } catch (SQLException e) {
                useLegacyTimes();
            }
        }
        long onTheClock = time.withOffsetSameLocal(ZoneOffset.UTC).toInstant().toEpochMilli();
        switch (type) {
            case Types.DATE -> statement.setDate(i, new Date(onTheClock), legacyCalendar);
            case Types.TIME -> statement.setTime(i, new Time(onTheClock), legacyCalendar);
            default -> statement.setTimestamp(i, Timestamp.from(time.toInstant()), legacyCalendar);
        }
    }

    private void useLegacyTimes() {
        GregorianCalendar calendar = new GregorianCalendar(TimeZone.getTimeZone("UTC"));
        calendar.setGregorianChange(new Date(Long.MIN_VALUE)); // Go's calendar has no Julian part
        legacyCalendar = calendar;
    }

    private void putColumns() throws SQLException {
        ResultSetMetaData columns = rows == null ? null : rows.getMetaData();
        types = new int[columns == null ? 0 : columns.getColumnCount()];
        putInteger(types.length);
        for (int i = 0; i < types.length; i++) {
            types[i] = columns.getColumnType(i + 1);
            putText(columns.getColumnLabel(i + 1));
        }
    }

    private byte[] batch() throws SQLException {
        long start = System.nanoTime();
        boolean isLast = false;
        for (int count = 1; ; count++) {
            int rowStart = out.position();
            try {
                if (rows == null || !rows.next()) {
                    isLast = true;
                    break;
                }
                for (int i = 0; i < types.length; i++) putColumn(i + 1, types[i]);
            } catch (SQLException e) {
                if (count == 1) throw e;
                out.position(rowStart);
                unreported = e;
                break;
            }
            boolean isFull = count == batchRows || out.position() >= MOST_BYTES;
            boolean looksAtClock = count < FIRST_ROWS || count % FIRST_ROWS == 0;
            if (isFull || isUnwanted || looksAtClock && System.nanoTime() - start > MOST_NANOS) break;
        }
        batchRows = Math.min(4 * batchRows, MOST_ROWS);
        out.putInt(0, out.position()).put(4, (byte) (isLast ? 1 : 0));
        boolean isMostlyUsed = out.position() > out.capacity() / 2;
        return isMostlyUsed ? out.array() : Arrays.copyOf(out.array(), out.position()); // Go copies it at once
    }

    /** Goes by each value's class, since a column of SQLite's may hold any. */
    private void putColumn(int i, int type) throws SQLException {
        switch (type) {
            case Types.DATE, Types.TIME, Types.TIME_WITH_TIMEZONE, Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> putTime(getTime(i, type));
            default -> putObject(i, rows.getObject(i));
        }
    }

    private void putObject(int i, Object value) throws SQLException {
        if (value instanceof Integer n) putInteger(n);
        else if (value instanceof Long n) putInteger(n);
        else if (value instanceof String text) putText(text);
        else if (value instanceof Double x) room(9).put(FLOAT).putDouble(x);
        else if (value == null) room(1).put(NULL);
        else putRareObject(i, value);
    }

    private void putRareObject(int i, Object value) throws SQLException {
        if (value instanceof Boolean flag) room(2).put(BOOLEAN).put((byte) (flag ? 1 : 0));
        else if (value instanceof Short || value instanceof Byte) putInteger(((Number) value).longValue());
        else if (value instanceof Float x) room(9).put(FLOAT).putDouble(x);
        else if (value instanceof BigDecimal n) putText(n.toPlainString());
        else if (value instanceof BigInteger || value instanceof UUID) putText(value.toString());
        else if (value instanceof byte[] bytes) putBytes(BYTES, bytes);
        else if (value instanceof Blob blob) putBlob(blob);
        else if (value instanceof Clob clob) putClob(clob);
        else putText(rows.getString(i));
    }

    private void putBlob(Blob blob) throws SQLException {
        int length = Math.toIntExact(blob.length());
        putBytes(BYTES, length == 0 ? new byte[0] : blob.getBytes(1, length));
        blob.free();
    }

    private void putClob(Clob clob) throws SQLException {
        int length = Math.toIntExact(clob.length());
        putText(length == 0 ? "" : clob.getSubString(1, length));
        clob.free();
    }

    /** A time of day is on the first day of the year 0, as Go parses one. */
    private OffsetDateTime getTime(int i, int type) throws SQLException {
        LocalDate yearZero = LocalDate.of(0, 1, 1);
        if (legacyCalendar == null) {
            try {
                Object value = switch (type) {
                    case Types.DATE -> rows.getObject(i, LocalDate.class);
                    case Types.TIME -> rows.getObject(i, LocalTime.class);
                    case Types.TIME_WITH_TIMEZONE -> rows.getObject(i, OffsetTime.class);
                    case Types.TIMESTAMP -> rows.getObject(i, LocalDateTime.class);
                    default -> rows.getObject(i, OffsetDateTime.class);
                };
                if (value instanceof LocalDateTime time) return time.atOffset(ZoneOffset.UTC);
                if (value instanceof LocalDate date) return date.atStartOfDay().atOffset(ZoneOffset.UTC);
                if (value instanceof LocalTime time) return time.atDate(yearZero).atOffset(ZoneOffset.UTC);
                if (value instanceof OffsetTime time) return time.atDate(yearZero);
                return (OffsetDateTime) value;
            } catch (SQLException e) {
                useLegacyTimes();
            }
        }
        java.util.Date value = switch (type) {
            case Types.DATE -> rows.getDate(i, legacyCalendar);
            case Types.TIME, Types.TIME_WITH_TIMEZONE -> rows.getTime(i, legacyCalendar);
            default -> rows.getTimestamp(i, legacyCalendar);
        };
        if (value == null) return null;
        Instant instant = value instanceof Timestamp exact ? exact.toInstant() : Instant.ofEpochMilli(value.getTime());
        OffsetDateTime time = instant.atOffset(ZoneOffset.UTC);
        return value instanceof Time ? time.with(yearZero) : time;
    }

    private void putTime(OffsetDateTime time) {
        if (time == null) room(1).put(NULL);
        else room(17).put(TIME).putLong(time.toEpochSecond()).putInt(time.getNano()).putInt(time.getOffset().getTotalSeconds());
    }

    private void putInteger(long n) {
        room(9).put(INTEGER).putLong(n);
    }

    private void putText(String text) {
        if (text.length() > SHORT_TEXT || !putAscii(text)) putBytes(TEXT, text.getBytes(StandardCharsets.UTF_8));
    }

    /** Makes no garbage, each collection of which would copy the rows that a database holds ready. */
    private boolean putAscii(String text) {
        int length = text.length(), start = room(5 + length).position() + 5, all = 0;
        byte[] bytes = out.array();
        for (int i = 0; i < length; i++) {
            char c = text.charAt(i);
            bytes[start + i] = (byte) c;
            all |= c;
        }
        if (all < 0x80) out.put(TEXT).putInt(length).position(start + length);
        return all < 0x80;
    }

    private void putBytes(byte tag, byte[] bytes) {
        room(Math.addExact(5, bytes.length)).put(tag).putInt(bytes.length).put(bytes);
    }

    private ByteBuffer room(int bytes) {
        if (out.remaining() < bytes) out = newBuffer(Math.max(2 * out.capacity(), Math.addExact(out.position(), bytes))).put(out.flip());
        return out;
    }

    private static ByteBuffer newBuffer(int capacity) {
        return ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN);
    }
}
