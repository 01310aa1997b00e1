import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.IntStream;

/** Graphs made of collections: ordering, cheapest paths and reachable sets. */
public class DependencyGraph {
    static final int SIZE = 200;

    record Edge(int to, int cost) {}

    static Map<Integer, List<Edge>> graph() {
        Map<Integer, List<Edge>> edges = new HashMap<>();
        for (int i = 0; i < SIZE; i++) {
            for (int j = i + 1; j < SIZE; j += 1 + j * (i + 3) % 97) {
                edges.computeIfAbsent(i, key -> new ArrayList<>()).add(new Edge(j, 1 + (i + j) % 9));
            }
        }
        return edges;
    }

    static int visit(Map<Integer, List<Edge>> graph, int node, Set<Integer> done, LinkedList<Integer> order) {
        if (done.add(node)) {
            for (Edge edge : graph.getOrDefault(node, Collections.emptyList())) {
                visit(graph, edge.to(), done, order);
            }
            order.addFirst(node);
        }
        return order.size();
    }

    static long buildOrder(int rounds) {
        var graph = graph();
        return IntStream.range(0, rounds).map(i -> visit(graph, i % 50, new HashSet<>(), new LinkedList<>())).sum();
    }

    static long cheapest(int rounds) {
        var graph = graph();
        long total = 0;
        for (int round = 0; round < rounds; round++) {
            boolean[] settled = new boolean[SIZE];
            PriorityQueue<int[]> open = new PriorityQueue<>((a, b) -> Integer.compare(a[1], b[1]));
            open.add(new int[] {round % 50, 0});
            while (!open.isEmpty()) {
                int[] top = open.poll();
                if (!settled[top[0]]) {
                    settled[top[0]] = true;
                    total += top[1];
                    graph.getOrDefault(top[0], List.of()).forEach(e -> open.add(new int[] {e.to(), top[1] + e.cost()}));
                }
            }
        }
        return total;
    }

    static long reachable(int rounds) {
        var graph = graph();
        long total = 0;
        for (int round = 0; round < rounds; round++) {
            BitSet reached = new BitSet();
            reached.set(round % 50);
            for (int i = reached.nextSetBit(0); i >= 0 && i < SIZE - 1; i = reached.nextSetBit(i + 1)) {
                for (Edge edge : graph.get(i)) {
                    reached.set(edge.to());
                }
            }
            total += reached.cardinality();
        }
        return total;
    }

    public static void main(String[] args) {
        System.out.println(buildOrder(160));
        System.out.println(cheapest(76));
        System.out.println(reachable(310));
    }
}
