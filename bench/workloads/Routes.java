import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;

/** Collections with records as keys and boxed values: shortest paths and breadth-first search on a road map. */
public class Routes {
    static final int ROUNDS = 5;
    static final long EXPECTED = 2896658L;

    static final int SIDE = 50;

    record Place(int x, int y) {}

    record Road(Place to, int length) {}

    private final Map<Place, List<Road>> roads = new HashMap<>();

    public static void main(String[] args) {
        Random random = new Random(12);
        Routes map = new Routes();
        for (int x = 0; x < SIDE; x++) {
            for (int y = 0; y < SIDE; y++) {
                map.connect(new Place(x, y), new Place((x + 1) % SIDE, y), 1 + random.nextInt(30));
                map.connect(new Place(x, y), new Place(x, (y + 1) % SIDE), 1 + random.nextInt(30));
            }
        }
        long total = 0;
        for (int round = 0; round < ROUNDS; round++) {
            Place start = new Place(random.nextInt(SIDE), random.nextInt(SIDE));
            Map<Place, Integer> distances = map.distancesFrom(start);
            Check.that(distances.keySet().equals(map.reachableFrom(start)), "both searches reach the same places");
            for (int distance : distances.values()) {
                total += distance;
            }
        }
        Check.result(EXPECTED, total);
    }

    void connect(Place a, Place b, int length) {
        roads.computeIfAbsent(a, place -> new ArrayList<>()).add(new Road(b, length));
        roads.computeIfAbsent(b, place -> new ArrayList<>()).add(new Road(a, length));
    }

    Map<Place, Integer> distancesFrom(Place start) {
        Map<Place, Integer> distances = new HashMap<>();
        Queue<Road> frontier = new PriorityQueue<>(Comparator.comparingInt(Road::length));
        frontier.add(new Road(start, 0));
        while (!frontier.isEmpty()) {
            Road nearest = frontier.remove();
            if (distances.putIfAbsent(nearest.to(), nearest.length()) != null) {
                continue;
            }
            for (Road road : roads.get(nearest.to())) {
                if (!distances.containsKey(road.to())) {
                    frontier.add(new Road(road.to(), nearest.length() + road.length()));
                }
            }
        }
        return distances;
    }

    Set<Place> reachableFrom(Place start) {
        Set<Place> seen = new HashSet<>(List.of(start));
        Queue<Place> waiting = new ArrayDeque<>(seen);
        while (!waiting.isEmpty()) {
            for (Road road : roads.get(waiting.remove())) {
                if (seen.add(road.to())) {
                    waiting.add(road.to());
                }
            }
        }
        return seen;
    }
}
