package shop;

import java.io.*;
import java.math.BigInteger;
import java.time.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/** Has a member of each sort that bindings treat in a way of their own. */
public class Shop {
    public static final int MAX_ITEMS = -3;
    public static final char MARK = '\uffff';
    public static final String MOTTO = "\"a\"\n\uD83D\uDE00";
    public static final double UNKNOWN = Double.NaN;
    public static long visits;
    public Size size;

    public interface Option {}
    public enum Size implements Option {
        SMALL, EXTRA_LARGE;
        public int price(int each) { return each * (ordinal() + 1); }
    }
    public record Item(String name, Optional<Size> size) implements Option {}
    public interface Pricing {
        long price(Item item, List<Size> sizes);
        default String currency() { return "EUR"; }
    }
    public static class Shelf<T> {
        private T held;
        public void put(T thing) { held = thing; }
        public T take() { return held; }
    }
    public static final class Lists extends Shelf<List<Long>> {
        public long first() { return take().get(0); }
    }
    public abstract static class Clerk {
        protected Clerk(int age) {}
        protected abstract String name();
        public String greet() { return "I am " + name(); }
    }

    public Shop() {}
    public Shop(Size size) { this.size = size; }

    public static int add(int a, int b) { return a + b; }
    public static double add(double a, double b) { return a + b; }
    public String read(int count) { return "read " + count; }
    public String read() { return null; }
    public String readInt() { return "readInt"; }
    public byte readByte() { return -1; }
    public String object(int type, int func, int ctx, int string) { return "" + type + func + ctx + string; }
    public String date(java.util.Date date) { return "util"; }
    public String date(java.sql.Date date) { return "sql"; }
    public String find(String name) { return name; }
    public String describe(Option... options) { return Arrays.toString(options); }
    public String quote(Pricing pricing) { return pricing.price(new Item("a", Optional.empty()), List.of(Size.SMALL)) + pricing.currency(); }
    public Map<Size, List<Integer>> group(Set<Integer> numbers, Function<Integer, Size> by) {
        return numbers.stream().collect(Collectors.groupingBy(by));
    }
    public Stream<Item> items() { return Stream.of(new Item("b", Optional.of(Size.SMALL))); }
    public Instant after(Instant start, Duration wait, BigInteger seconds) { return start.plus(wait).plusSeconds(seconds.longValue()); }
    public InputStream echo(InputStream in) { return new BufferedInputStream(in); }
    public Integer boxed(Integer n) { return n; }
    public Comparable<String> unbound(Comparable<String> c) { return c; }
    @Deprecated public void old() {}
    void hidden() {}
}
