/** Gravitating bodies kept as objects, with their potential energy. */
public class OrbitingMoons {
    static final class Moon {
        double x, y, z, vx, vy, vz, mass;
    }

    private final Moon[] moons = new Moon[12];

    void advance(double dt) {
        for (int i = 0; i < moons.length; i++) {
            Moon a = moons[i];
            for (int j = i + 1; j < moons.length; j++) {
                Moon b = moons[j];
                double dx = a.x - b.x, dy = a.y - b.y, dz = a.z - b.z;
                double squared = dx * dx + dy * dy + dz * dz;
                double pull = dt / (squared * Math.sqrt(squared));
                a.vx -= dx * b.mass * pull;
                a.vy -= dy * b.mass * pull;
                a.vz -= dz * b.mass * pull;
                b.vx += dx * a.mass * pull;
                b.vy += dy * a.mass * pull;
                b.vz += dz * a.mass * pull;
            }
        }
        for (Moon m : moons) {
            m.x += dt * m.vx;
            m.y += dt * m.vy;
            m.z += dt * m.vz;
        }
    }

    double potential() {
        double energy = 0;
        for (Moon a : moons) {
            for (Moon b : moons) {
                if (a != b) {
                    double dx = a.x - b.x, dy = a.y - b.y, dz = a.z - b.z;
                    energy -= a.mass * b.mass / Math.sqrt(dx * dx + dy * dy + dz * dz);
                }
            }
        }
        return energy / 2;
    }

    public static void main(String[] args) {
        OrbitingMoons system = new OrbitingMoons();
        for (int i = 0; i < system.moons.length; i++) {
            Moon m = system.moons[i] = new Moon();
            m.x = i * 1.5;
            m.z = i % 3;
            m.vy = 0.1 * i;
            m.mass = 1.0 / (i + 1);
        }
        double total = 0;
        for (int step = 0; step < 14000; step++) {
            system.advance(0.001);
            total += system.potential();
        }
        System.out.println(total);
    }
}
