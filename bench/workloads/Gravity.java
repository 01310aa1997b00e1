import java.util.Random;

/** Floating-point fields of objects: stars that attract each other. */
public class Gravity {
    static final int ROUNDS = 8500;
    static final long EXPECTED = 4635665720689575510L;

    static final double STEP = 0.001;
    static final double SOFTENING = 0.05;

    static class Star {
        final double mass;
        double x, y, z;
        double vx, vy, vz;

        Star(Random random) {
            mass = 0.5 + random.nextDouble();
            x = 10 * random.nextDouble();
            y = 10 * random.nextDouble();
            z = 10 * random.nextDouble();
        }

        void attract(Star other) {
            double dx = other.x - x;
            double dy = other.y - y;
            double dz = other.z - z;
            double squared = dx * dx + dy * dy + dz * dz + SOFTENING;
            double pull = STEP / (squared * Math.sqrt(squared));
            accelerate(dx, dy, dz, pull * other.mass);
            other.accelerate(dx, dy, dz, -pull * mass);
        }

        void accelerate(double dx, double dy, double dz, double amount) {
            vx += dx * amount;
            vy += dy * amount;
            vz += dz * amount;
        }

        void move() {
            x += vx * STEP;
            y += vy * STEP;
            z += vz * STEP;
        }
    }

    public static void main(String[] args) {
        Random random = new Random(8);
        Star[] stars = new Star[32];
        for (int i = 0; i < stars.length; i++) {
            stars[i] = new Star(random);
        }
        for (int round = 0; round < ROUNDS; round++) {
            for (int i = 0; i < stars.length; i++) {
                for (int j = i + 1; j < stars.length; j++) {
                    stars[i].attract(stars[j]);
                }
            }
            for (Star star : stars) {
                star.move();
            }
        }
        double momentum = 0;
        double energy = 0;
        for (Star s : stars) {
            momentum += s.mass * (s.vx + s.vy + s.vz);
            energy += s.mass * (s.vx * s.vx + s.vy * s.vy + s.vz * s.vz) / 2;
        }
        Check.that(Math.abs(momentum) < 1e-9, "momentum is conserved");
        Check.result(EXPECTED, Double.doubleToLongBits(energy));
    }
}
