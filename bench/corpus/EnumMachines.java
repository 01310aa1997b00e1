import java.util.EnumSet;
import java.util.Set;

/** Enums with fields, switches over them and enum sets. */
public class EnumMachines {
    enum Heading {
        NORTH(0, 1), EAST(1, 0), SOUTH(0, -1), WEST(-1, 0);

        final int dx;
        final int dy;

        Heading(int dx, int dy) {
            this.dx = dx;
            this.dy = dy;
        }

        Heading right() {
            return values()[(ordinal() + 1) % 4];
        }
    }

    enum Right { READ, WRITE, SHARE, DELETE, ADMIN }

    static long walk(int steps) {
        Heading heading = Heading.NORTH;
        int x = 0;
        int y = 0;
        long score = 0;
        for (int i = 0; i < steps; i++) {
            if (i % 7 == 0 || (x ^ y) % 5 == 0) {
                heading = heading.right();
            }
            x += heading.dx;
            y += heading.dy;
            switch (heading) {
                case NORTH:
                    score += y;
                    break;
                case EAST:
                case WEST:
                    score += x;
                    break;
                default:
                    score--;
            }
        }
        return score;
    }

    static long permissions(int count) {
        String[] names = {"READ", "SHARE", "WRITE", "ADMIN", "READ", "DELETE", "WRITE"};
        long granted = 0;
        for (int i = 0; i < count; i++) {
            Set<Right> rights = EnumSet.of(Right.READ, Right.valueOf(names[i % names.length]));
            if (rights.contains(Right.ADMIN)) {
                rights.addAll(EnumSet.allOf(Right.class));
            }
            for (Right right : rights) {
                granted += right.name().length();
            }
        }
        return granted;
    }

    public static void main(String[] args) {
        System.out.println(walk(1_400_000));
        System.out.println(permissions(66_000));
    }
}
