// packages: libjackson2-databind-java libjackson2-core-java libjackson2-annotations-java
// jars: jackson-databind.jar jackson-core.jar jackson-annotations.jar

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;

/** Jackson writes orders as JSON, and reads them back as objects, as trees, as maps and as tokens. */
public class JacksonJob {
    static final int ROUNDS = 450;
    static final long EXPECTED = -464162854638292998L;

    static final int ORDERS = 400;
    static final TypeReference<List<Order>> ORDER_LIST = new TypeReference<>() {};

    public enum Status { OPEN, PAID, SHIPPED, RETURNED }

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
    @JsonSubTypes({@JsonSubTypes.Type(value = Card.class, name = "card"), @JsonSubTypes.Type(value = Voucher.class, name = "voucher")})
    public interface Payment {}

    public record Card(long number, String holder) implements Payment {}

    public record Voucher(UUID code, byte[] signature) implements Payment {}

    public record Line(String product, int quantity, BigDecimal price, double weight) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public static class Order {
        public int id;
        public Status status;
        public Payment payment;
        public List<Line> lines = new ArrayList<>();
        public Map<String, Integer> tags = new TreeMap<>();
        private String note;

        public String getNote() {
            return note;
        }

        public void setNote(String note) {
            this.note = note;
        }
    }

    public static void main(String[] args) throws IOException {
        Job job = new Job(args, ROUNDS);
        Prose prose = new Prose(7, 5000);
        Random random = new Random(8);
        ObjectMapper mapper = JsonMapper.builder().enable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY).build();
        for (int round = 0; round < job.rounds; round++) {
            List<Order> orders = new ArrayList<>();
            for (int i = 0; i < ORDERS; i++) {
                orders.add(order(round * ORDERS + i, prose, random));
            }
            byte[] json = mapper.writerFor(ORDER_LIST).writeValueAsBytes(orders);
            List<Order> copies = mapper.readValue(json, ORDER_LIST);
            Check.that(copies.get(ORDERS - 1).lines.equals(orders.get(ORDERS - 1).lines), "reading restores the lines");
            String pretty = mapper.writerFor(ORDER_LIST).withDefaultPrettyPrinter().writeValueAsString(copies);
            job.add(pretty);
            for (JsonNode order : mapper.readTree(pretty)) {
                ((ObjectNode) order).put("status", "SHIPPED").remove("tags");
                job.add(order.at("/payment/kind").asText());
                job.add(mapper.treeToValue(order, Order.class).lines.size());
            }
            job.add(mapper.writeValueAsString(mapper.readValue(json, List.class)));
            try (JsonParser parser = mapper.createParser(json)) {
                for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                    job.add(token == JsonToken.VALUE_NUMBER_INT ? parser.getLongValue() : token.id());
                }
            }
        }
        job.finish(EXPECTED);
    }

    static Order order(int id, Prose prose, Random random) {
        Order order = new Order();
        order.id = id;
        order.status = Status.values()[random.nextInt(Status.values().length)];
        if (random.nextInt(4) > 0) {
            order.payment = new Card(random.nextLong() >>> 12, prose.word() + " Müller");
        } else {
            byte[] signature = new byte[24];
            random.nextBytes(signature);
            order.payment = new Voucher(new UUID(random.nextLong(), random.nextLong()), signature);
        }
        for (int n = random.nextInt(6); n >= 0; n--) {
            BigDecimal price = BigDecimal.valueOf(random.nextInt(50_000), 2);
            order.lines.add(new Line(prose.word(), 1 + random.nextInt(9), price, random.nextInt(4000) / 8.0));
            order.tags.merge(prose.word(), 1, Integer::sum);
        }
        if (random.nextBoolean()) {
            order.setNote("\"" + prose.sentence() + "\"\n€ " + prose.sentence());
        }
        return order;
    }
}
