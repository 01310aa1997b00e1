import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/** Grids kept in hash sets, with record and hand-written keys. */
public class SparseCells {
    record Cell(int x, int y) {}

    static final class Point {
        final int row;
        final int column;

        Point(int row, int column) {
            this.row = row;
            this.column = column;
        }

        @Override
        public boolean equals(Object o) {
            if (o == null || getClass() != o.getClass()) {
                return false;
            }
            Point other = (Point) o;
            return row == other.row && column == other.column;
        }

        @Override
        public int hashCode() {
            return 1021 * row + column;
        }
    }

    static long life(int generations) {
        Set<Cell> alive = Set.of(new Cell(1, 0), new Cell(2, 0), new Cell(0, 1), new Cell(1, 1), new Cell(1, 2));
        for (int generation = 0; generation < generations; generation++) {
            Map<Cell, Integer> crowding = new HashMap<>();
            for (Cell cell : alive) {
                for (int i = 0; i < 9; i++) {
                    crowding.merge(new Cell(cell.x() + i % 3 - 1, cell.y() + i / 3 - 1), 1, Integer::sum);
                }
            }
            Set<Cell> before = alive;
            crowding.entrySet().removeIf(e -> e.getValue() != 3 && !(e.getValue() == 4 && before.contains(e.getKey())));
            alive = new HashSet<>(crowding.keySet());
        }
        return alive.size();
    }

    static long flood(int limit) {
        int[][] moves = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
        Set<Point> visited = new HashSet<>();
        Queue<Point> frontier = new ArrayDeque<>(List.of(new Point(0, 0)));
        while (visited.size() < limit) {
            Point point = frontier.poll();
            for (int[] move : moves) {
                Point next = new Point(point.row + move[0], point.column + move[1]);
                if ((next.row % 3 != 1 || next.column % 4 != 1) && visited.add(next)) {
                    frontier.add(next);
                }
            }
        }
        return frontier.size();
    }

    public static void main(String[] args) {
        System.out.println(life(40));
        System.out.println(flood(46_000));
    }
}
