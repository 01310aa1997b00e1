// packages: libh2-java
// jars: h2.jar

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;

/** H2 keeps a shop's database in memory. Each round is a day of transactions, look-ups and reports, and drops the oldest day. */
public class H2Job {
    static final int ROUNDS = 100;
    static final long EXPECTED = -7943540620330038632L;

    static final int CUSTOMERS = 1000, PRODUCTS = 400, ORDERS_A_DAY = 150, DAYS_KEPT = 10;
    static final LocalDate OPENING = LocalDate.of(2020, 1, 1);
    static final String SCHEMA = """
            create table customer(id int primary key, name varchar(80), city varchar(40), balance decimal(14, 2));
            create table product(id int primary key, title varchar(200), category int, price decimal(8, 2), stock int);
            create table purchase(id int primary key, customer int references customer, placed date);
            create table line(purchase int references purchase on delete cascade, position int, product int references product,
                quantity int check (quantity > 0), primary key (purchase, position));
            create index on purchase(placed);
            create index on customer(city)""";
    static final List<String> REPORTS = List.of("""
            select c.city, count(distinct o.id), sum(l.quantity * p.price) total
            from purchase o join customer c on c.id = o.customer join line l on l.purchase = o.id join product p on p.id = l.product
            group by c.city having count(*) > 3 order by total desc, c.city limit 20""", """
            select category, id, rank() over (partition by category order by stock, id), sum(price) over (partition by category)
            from product order by category, id""", """
            select upper(name), balance from customer c
            where name like '%ra%' and not exists (select 1 from purchase o where o.customer = c.id) order by id""", """
            select placed, count(*), max(quantity), sum(case when quantity > 5 then 1 else 0 end)
            from purchase join line on line.purchase = purchase.id group by placed order by placed""", """
            select substring(title, 1, 6) from product where price > (select avg(price) from product)
            union select city from customer where balance < -2000 order by 1""");

    private final Random random = new Random(3);
    private final Prose prose = new Prose(4, 3000);
    private final Connection db;
    private final Job job;

    H2Job(Connection db, Job job) {
        this.db = db;
        this.job = job;
    }

    public static void main(String[] args) throws SQLException {
        Job job = new Job(args, ROUNDS);
        try (Connection db = DriverManager.getConnection("jdbc:h2:mem:shop")) {
            H2Job shop = new H2Job(db, job);
            shop.open();
            for (int day = 0; day < job.rounds; day++) {
                shop.trade(day);
            }
        }
        job.finish(EXPECTED);
    }

    void open() throws SQLException {
        execute(SCHEMA);
        db.setAutoCommit(false);
        for (int id = 0; id < CUSTOMERS; id++) {
            execute("insert into customer values (?, ?, ?, 0)", id, prose.word() + " " + prose.word(), prose.word());
        }
        for (int id = 0; id < PRODUCTS; id++) {
            BigDecimal price = BigDecimal.valueOf(99 + random.nextInt(20_000), 2);
            execute("insert into product values (?, ?, ?, ?, 100)", id, prose.sentence(), random.nextInt(12), price);
        }
        db.commit();
    }

    void trade(int day) throws SQLException {
        for (int i = 0; i < ORDERS_A_DAY; i++) {
            order(day * ORDERS_A_DAY + i, OPENING.plusDays(day));
        }
        execute("update product set stock = stock + 100 where stock < 20");
        execute("delete from purchase where placed <= ?", OPENING.plusDays(day - DAYS_KEPT));
        db.commit();
        for (String report : REPORTS) {
            execute(report);
        }
    }

    void order(int id, LocalDate date) throws SQLException {
        int customer = random.nextInt(CUSTOMERS);
        execute("insert into purchase values (?, ?, ?)", id, customer, date);
        for (int position = random.nextInt(5); position >= 0; position--) {
            int product = random.nextInt(PRODUCTS);
            int quantity = 1 + random.nextInt(9);
            execute("insert into line values (?, ?, ?, ?)", id, position, product, quantity);
            execute("update product set stock = stock - ? where id = ?", quantity, product);
        }
        execute("""
                update customer set balance = balance -
                (select sum(quantity * price) from line join product on product.id = line.product where purchase = ?) where id = ?""",
                id, customer);
        execute("select id, placed from purchase where customer = " + customer + " order by id desc limit 3");
        if (random.nextInt(20) == 0) {
            db.rollback();
        } else {
            db.commit();
        }
    }

    /** Runs a statement, and adds its rows or its count of changes to the checksum. */
    void execute(String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = db.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            if (!statement.execute()) {
                job.add(statement.getUpdateCount());
                return;
            }
            ResultSet rows = statement.getResultSet();
            int columns = rows.getMetaData().getColumnCount();
            while (rows.next()) {
                for (int column = 1; column <= columns; column++) {
                    job.add(rows.getString(column));
                }
            }
        }
    }
}
