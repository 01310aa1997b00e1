import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Monomorphic calls: prices orders through accessors, enums and an interface with one implementation. */
public class Billing {
    static final int ROUNDS = 84;
    static final long EXPECTED = 15793135116L;

    enum Category { FOOD, BOOKS, TOOLS, TOYS }

    static class Product {
        private final Category category;
        private long cents;

        Product(Category category, long cents) {
            this.category = category;
            this.cents = cents;
        }

        Category getCategory() {
            return category;
        }

        long getCents() {
            return cents;
        }

        void setCents(long cents) {
            this.cents = cents;
        }
    }

    record Line(Product product, int quantity) {
        long amount() {
            return product.getCents() * quantity;
        }
    }

    static class Order {
        private final List<Line> lines = new ArrayList<>();
        private final boolean member;

        Order(boolean member) {
            this.member = member;
        }

        List<Line> getLines() {
            return lines;
        }

        boolean isMember() {
            return member;
        }
    }

    interface Tariff {
        long discount(Order order, Line line);

        long tax(Category category, long cents);
    }

    static class StandardTariff implements Tariff {
        @Override
        public long discount(Order order, Line line) {
            return percent(line.amount(), (order.isMember() ? 3 : 0) + (line.quantity() >= 10 ? 5 : 0));
        }

        @Override
        public long tax(Category category, long cents) {
            return switch (category) {
                case FOOD -> 0;
                case BOOKS -> percent(cents, 7);
                case TOOLS, TOYS -> percent(cents, 19);
            };
        }

        private static long percent(long cents, int rate) {
            return (cents * rate + 50) / 100;
        }
    }

    public static void main(String[] args) {
        Random random = new Random(10);
        List<Product> products = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            products.add(new Product(Category.values()[i % 4], 100 + random.nextInt(5000)));
        }
        List<Order> orders = new ArrayList<>();
        for (int i = 0; i < 2000; i++) {
            Order order = new Order(random.nextBoolean());
            for (int n = random.nextInt(10); n >= 0; n--) {
                order.getLines().add(new Line(products.get(random.nextInt(products.size())), 1 + random.nextInt(12)));
            }
            orders.add(order);
        }
        Tariff tariff = new StandardTariff();
        long revenue = 0;
        for (int round = 0; round < ROUNDS; round++) {
            for (Order order : orders) {
                revenue += total(order, tariff);
            }
            for (Product product : products) {
                product.setCents(product.getCents() + 1);
            }
        }
        Check.result(EXPECTED, revenue);
    }

    static long total(Order order, Tariff tariff) {
        long total = 0;
        for (Line line : order.getLines()) {
            long net = line.amount() - tariff.discount(order, line);
            total += net + tariff.tax(line.product().getCategory(), net);
        }
        return total;
    }
}
