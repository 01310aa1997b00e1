import java.util.Collections;
import java.util.LinkedList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;

/** A shop's queues, simulated by events and by clock ticks. */
public class CheckoutQueues {
    enum Kind { ARRIVAL, DEPARTURE }

    record Event(double time, Kind kind) implements Comparable<Event> {
        @Override
        public int compareTo(Event other) {
            return Double.compare(time, other.time);
        }
    }

    static class Customer {
        int arrived;
        int items;
    }

    static long events(int count) {
        Random random = new Random(5);
        Queue<Event> calendar = new PriorityQueue<>();
        calendar.add(new Event(0, Kind.ARRIVAL));
        int inside = 0;
        long crowd = 0;
        for (int i = 0; i < count; i++) {
            Event event = calendar.remove();
            if (event.kind() == Kind.ARRIVAL) {
                inside++;
                calendar.add(new Event(event.time() + random.nextDouble(), Kind.ARRIVAL));
                calendar.add(new Event(event.time() + 40 * random.nextDouble(), Kind.DEPARTURE));
            } else {
                inside--;
            }
            crowd += inside;
        }
        return crowd;
    }

    static long ticks(int duration) {
        List<Queue<Customer>> tills = List.of(new LinkedList<>(), new LinkedList<>(), new LinkedList<>());
        long waited = 0;
        for (int now = 0; now < duration; now++) {
            Customer customer = new Customer();
            customer.arrived = now;
            customer.items = 1 + now * 7 % 4;
            Collections.min(tills, (a, b) -> a.size() - b.size()).add(customer);
            for (Queue<Customer> till : tills) {
                if (!till.isEmpty() && --till.peek().items == 0) {
                    waited += now - till.poll().arrived;
                }
            }
        }
        return waited;
    }

    public static void main(String[] args) {
        System.out.println(events(59_000));
        System.out.println(ticks(64_000));
    }
}
