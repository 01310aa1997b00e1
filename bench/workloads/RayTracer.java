import java.util.List;

/** Small short-lived objects: traces rays through a scene, with a record for every vector. */
public class RayTracer {
    static final int ROUNDS = 5;
    static final long EXPECTED = 184068403665073765L;

    static final int PIXELS = 100;
    static final double NEAR = 1e-6;

    record Vector(double x, double y, double z) {
        Vector plus(Vector v) {
            return new Vector(x + v.x, y + v.y, z + v.z);
        }

        Vector minus(Vector v) {
            return new Vector(x - v.x, y - v.y, z - v.z);
        }

        Vector times(double factor) {
            return new Vector(x * factor, y * factor, z * factor);
        }

        double dot(Vector v) {
            return x * v.x + y * v.y + z * v.z;
        }

        Vector unit() {
            return times(1 / Math.sqrt(dot(this)));
        }
    }

    record Ray(Vector origin, Vector direction) {}

    record Hit(Shape shape, double distance) {}

    interface Shape {
        /** Returns how far along the ray the shape is, or a negative number if the ray misses it. */
        double distance(Ray ray);

        Vector normal(Vector point);

        Vector colour();
    }

    record Sphere(Vector centre, double radius, Vector colour) implements Shape {
        public double distance(Ray ray) {
            Vector offset = centre.minus(ray.origin());
            double along = offset.dot(ray.direction());
            double inside = radius * radius - offset.dot(offset) + along * along;
            return inside < 0 ? -1 : along - Math.sqrt(inside);
        }

        public Vector normal(Vector point) {
            return point.minus(centre).unit();
        }
    }

    record Floor(double level, Vector colour) implements Shape {
        public double distance(Ray ray) {
            return ray.direction().y() < 0 ? (level - ray.origin().y()) / ray.direction().y() : -1;
        }

        public Vector normal(Vector point) {
            return new Vector(0, 1, 0);
        }
    }

    static final Vector SKY = new Vector(0.2, 0.3, 0.5);
    static final Vector LIGHT = new Vector(-4, 6, -2);
    static final List<Shape> SCENE = List.of(
            new Floor(-1, new Vector(0.7, 0.7, 0.7)),
            new Sphere(new Vector(0, 0, 4), 1, new Vector(0.9, 0.1, 0.1)),
            new Sphere(new Vector(-1.8, -0.3, 3.5), 0.7, new Vector(0.1, 0.9, 0.1)),
            new Sphere(new Vector(1.5, -0.5, 3), 0.5, new Vector(0.1, 0.1, 0.9)),
            new Sphere(new Vector(1, 1.5, 7), 2, new Vector(0.8, 0.8, 0.2)));

    public static void main(String[] args) {
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            Vector eye = new Vector(0.05 * round, 0.2, 0);
            for (int row = 0; row < PIXELS; row++) {
                for (int column = 0; column < PIXELS; column++) {
                    Vector direction = new Vector((double) column / PIXELS - 0.5, 0.5 - (double) row / PIXELS, 0.8);
                    checksum = 31 * checksum + rgb(trace(new Ray(eye, direction.unit()), 3));
                }
            }
        }
        Check.result(EXPECTED, checksum);
    }

    static Hit firstHit(Ray ray) {
        Hit first = null;
        for (Shape shape : SCENE) {
            double distance = shape.distance(ray);
            if (distance > NEAR && (first == null || distance < first.distance())) {
                first = new Hit(shape, distance);
            }
        }
        return first;
    }

    static Vector trace(Ray ray, int bounces) {
        Hit hit = firstHit(ray);
        if (hit == null || bounces == 0) {
            return SKY;
        }
        Vector point = ray.origin().plus(ray.direction().times(hit.distance()));
        Vector normal = hit.shape().normal(point);
        Vector toLight = LIGHT.minus(point).unit();
        double light = firstHit(new Ray(point, toLight)) == null ? Math.max(0, normal.dot(toLight)) : 0;
        Vector mirrored = ray.direction().minus(normal.times(2 * ray.direction().dot(normal)));
        return hit.shape().colour().times(0.1 + 0.6 * light).plus(trace(new Ray(point, mirrored), bounces - 1).times(0.3));
    }

    static int rgb(Vector colour) {
        return (int) (255 * colour.x()) << 16 | (int) (255 * colour.y()) << 8 | (int) (255 * colour.z());
    }
}
