import java.util.Arrays;
import java.util.List;

/** Interface calls that meet one, two and many kinds of shape. */
public class ShapeDispatch {
    interface Shape {
        double area();

        default boolean isLargerThan(Shape other) {
            return area() > other.area();
        }
    }

    record Circle(double radius) implements Shape {
        @Override
        public double area() {
            return Math.PI * radius * radius;
        }
    }

    record Rectangle(int width, int height) implements Shape {
        @Override
        public double area() {
            return width * height;
        }
    }

    record Ring(Shape outer, Shape hole) implements Shape {
        @Override
        public double area() {
            return outer.area() - hole.area();
        }
    }

    static Shape[] shapes(int kinds) {
        Shape[] shapes = new Shape[64];
        Arrays.setAll(shapes, i -> switch (i % kinds) {
            case 0 -> new Circle(i);
            case 1 -> new Rectangle(i, 70 - i);
            case 2 -> new Ring(new Circle(i), new Rectangle(2, 3));
            default -> (Shape) () -> 0.5 * i;
        });
        return shapes;
    }

    static long oneKind(int rounds) {
        Shape[] shapes = shapes(1);
        double total = 0;
        for (int round = 0; round < rounds; round++) {
            for (Shape shape : shapes) {
                total += shape.area();
            }
        }
        return (long) total;
    }

    static long twoKinds(int count) {
        Shape[] shapes = shapes(2);
        int larger = 0;
        for (int i = 0; i < count; i++) {
            if (shapes[i & 63].isLargerThan(shapes[i % 61])) {
                larger++;
            }
        }
        return larger;
    }

    static long manyKinds(int rounds) {
        List<Shape> shapes = Arrays.asList(shapes(4));
        double total = 0;
        for (int round = 0; round < rounds; round++) {
            total += shapes.stream().mapToDouble(Shape::area).sum();
        }
        return (long) total;
    }

    public static void main(String[] args) {
        System.out.println(oneKind(28_000));
        System.out.println(twoKinds(710_000));
        System.out.println(manyKinds(4700));
    }
}
