import java.io.*;
import java.math.*;
import java.nio.*;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.stream.*;

/** What the tests of conversions call. */
public class Values {
    public enum Colour {
        RED, GREEN { @Override public String toString() { return "green"; } };
        final String name = "not the constant's";
    }
    public record Item(String name, byte count, Colour colour) {
        public Item {
            if (count < 0) throw new IllegalArgumentException("negative");
        }
    }
    public record Order(long id, List<Item> items, Map<String, Long> totals, Optional<String> note, Instant placed) {}
    public record Box<T>(T content) {}
    public static class Named<N> {
        private N name;
        public N getName() { return name; }
        public void setName(N name) { this.name = name; }
    }
    public static class Settings extends Named<Long> {
        public Duration timeout = Duration.ofSeconds(1);
        private String url = "default";
        private boolean on;
        public String getURL() { return url; }
        public void setURL(String url) { this.url = url; }
        public void setURL(int port) { this.url = ":" + port; }
        public boolean isOn() { return on; }
        public Settings setOn(boolean on) { this.on = on; return this; }
        public int getFailure() { throw new IllegalStateException("no"); }
    }
    public static class Node {
        public int value;
        public Node next;
    }
    public static class Slow {
        public void setFirst(Runnable started) {
            started.run();
            while (!Thread.interrupted()) java.util.concurrent.locks.LockSupport.park();
        }
        public void setSecond(int[] numbers) { throw new AssertionError(); }
    }

    static Object same(Object o) { return o; }
    static String text(Object o) { return o.getClass().getSimpleName() + o; }
    static List<Long> longs(List<Long> all) { all.forEach(n -> n.longValue()); return all; }
    static Set<String> set(Set<String> all) { return all; }
    static String sorted(SortedSet<String> a, Deque<Short> b, TreeMap<Integer, Float> c, Properties d) { return "" + a + b + c + d; }
    static Map<Byte, List<Item>> groups(Map<Byte, List<Item>> all) { return all; }
    static Order order(Order order) { return order; }
    static Box<Item> box(Box<Item> box) { box.content().name(); return box; }
    static Settings settings(Settings settings) { Long name = settings.getName(); return settings; }
    static Node node(Node node) { return node; }
    static void slow(Slow slow) {}
    static Item[] items(Item... all) { return all; }
    static byte[] bytes(byte[] all) { return all; }
    static Instant instant(Instant at) { return at; }
    static Duration duration(Duration d) { return d; }
    static BigInteger big(BigInteger n) { return n; }
    static Colour colour(Colour c) { return c; }
    static Optional<Item> optional(Optional<Item> o) { return o; }
    static OptionalLong optionalLong(OptionalLong o) { return o; }

    static String pick(long nanos) { return "long"; }
    static String pick(Duration d) { return "Duration"; }
    static String pick(String s) { return "String"; }
    static String pick(Colour c) { return "Colour"; }
    static String pick(int[] all) { return "int[]"; }
    static String pick(List<Integer> all) { return "List"; }
    static String pick(Item item) { return "Item"; }
    static String pick(Node node) { return "Node"; }
    static String mixed(Map<?, ?> m, long n) { return "long"; }
    static String mixed(Map<?, ?> m, int n) { return "int"; }
    static String mixed(Map<?, ?> m, float n) { return "float"; }
    static String mixed(Map<?, ?> m, double n) { return "double"; }
    static String mixed(Map<?, ?> m, Duration d) { return "Duration"; }
    static String mixed(Map<?, ?> m, String s) { return "String"; }
    static String mixed(Map<?, ?> m, Colour c) { return "Colour"; }

    static Object circle() {
        List<Object> list = new ArrayList<>();
        list.add(Collections.singletonMap("self", list));
        return list;
    }
    static Node ring() {
        Node node = new Node();
        node.next = new Node();
        node.next.next = node;
        return node;
    }
    static Object sameKeys() { return new LinkedHashMap<>(Map.of(1, "int", 1L, "long")); }
    static Object listKey() { return Map.of(List.of(1), 1); }
    static Object withNull() { return Map.of("a", Arrays.asList(1, null)); }
    static Duration ages() { return Duration.ofDays(365 * 300); }

    /** The list's lock is held during the call. */
    static List<Long> totals(Function<List<Item>, List<Long>> f) {
        List<Item> items = Collections.synchronizedList(List.of(new Item("a", (byte) 2, Colour.RED)));
        synchronized (items) {
            return longs(f.apply(items));
        }
    }
    static long supplied(Supplier<Long> s) { return s.get(); }
    static String filter(BiConsumer<InputStream, OutputStream> f) {
        var out = new ByteArrayOutputStream();
        synchronized (out) {
            f.accept(new ByteArrayInputStream("text".getBytes()), out);
        }
        return out.toString();
    }
    static void sum(Consumer<Stream<Integer>> f) { f.accept(Stream.of(1, 2, 3)); }

    static long copy(InputStream in, OutputStream out) throws IOException {
        try (in; out) {
            out.write(in.read());
            return 1 + in.transferTo(out);
        }
    }
    static String readLine(InputStream in) {
        try {
            return new DataInputStream(in).readLine();
        } catch (IOException e) {
            return e.toString();
        }
    }
    static int readClosed(InputStream in) throws IOException { in.close(); return in.read(); }
    static int readBeyond(InputStream in) throws IOException { return in.read(new byte[2], 1, 2); }
    static void write(OutputStream out, int size) throws IOException { out.write(new byte[size]); }
    static final AtomicInteger CLOSED = new AtomicInteger(), MADE = new AtomicInteger();
    static int closed() { return CLOSED.getAndSet(0); }
    static int made() { return MADE.getAndSet(0); }
    static InputStream endless() {
        return new InputStream() {
            public int read() { return 'x'; }
            public void close() { CLOSED.incrementAndGet(); }
        };
    }
    static InputStream silent() throws IOException { return new PipedInputStream(new PipedOutputStream()); }
    static OutputStream scribbler() {
        return new OutputStream() {
            public void write(int b) {}
            public void write(byte[] b) { b[0] = 0; }
        };
    }
    static Stream<Integer> counting() { return Stream.generate(MADE::incrementAndGet).onClose(CLOSED::incrementAndGet); }
    static Stream<Object> failing() { return Stream.of(1, 0).map(n -> 1 / n); }
    static IntStream range() { return IntStream.range(0, 3).onClose(CLOSED::incrementAndGet); }
    static Enumeration<String> enumeration() { return Collections.enumeration(List.of("a", "b")); }

    static ByteBuffer view;
    static void keepView(ByteBuffer buffer) { view = buffer.slice(1, 2).asReadOnlyBuffer(); }
    static int readView() { return view.getShort(0); }

    static int count;
    static List<Long> list;
    static final int FIXED = 1;

    static final ThreadLocal<String> LOCAL = new ThreadLocal<>();
    static void setLocal(String value) { LOCAL.set(value); }
    static String local() { return LOCAL.get(); }
    static void run(Runnable action) { action.run(); }

    public abstract static class Shape implements Comparable<Shape> {
        protected final String name;
        final double areaAtBirth = area();
        protected Shape(String name) { this.name = name; }
        Shape(int sides) { this(sides + " sides"); }
        protected abstract double area();
        public String describe() { return name + " of " + area(); }
        protected String secret() { return "secret"; }
        public final int fixed() { return 1; }
        public int compareTo(Shape other) { return 0; }
    }
    static int compare(Comparable<Shape> a, Shape b) { return a.compareTo(b); }
    public abstract static sealed class Closed permits Only {}
    public static final class Only extends Closed {}
}
