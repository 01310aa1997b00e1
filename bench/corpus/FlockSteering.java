/** Birds steered with immutable three-dimensional vectors. */
public class FlockSteering {
    record Vec(double x, double y, double z) {
        static final Vec ZERO = new Vec(0, 0, 0);

        Vec add(Vec v) {
            return new Vec(x + v.x, y + v.y, z + v.z);
        }

        Vec subtract(Vec v) {
            return new Vec(x - v.x, y - v.y, z - v.z);
        }

        Vec scale(double factor) {
            return new Vec(x * factor, y * factor, z * factor);
        }

        double dot(Vec v) {
            return x * v.x + y * v.y + z * v.z;
        }

        Vec unit() {
            return scale(1 / Math.sqrt(dot(this)));
        }
    }

    static class Bird {
        Vec position;
        Vec velocity = Vec.ZERO;
    }

    static long steer(int steps) {
        Bird[] flock = new Bird[20];
        for (int i = 0; i < flock.length; i++) {
            flock[i] = new Bird();
            flock[i].position = new Vec(i, i * i % 7, i % 3);
        }
        for (int step = 0; step < steps; step++) {
            for (Bird bird : flock) {
                Vec pull = Vec.ZERO;
                for (Bird other : flock) {
                    if (other != bird) {
                        Vec offset = other.position.subtract(bird.position);
                        pull = pull.add(offset.unit().scale(offset.dot(offset) < 4 ? -2.0 : 0.5));
                    }
                }
                bird.velocity = bird.velocity.scale(0.9).add(pull.scale(0.01));
                bird.position = bird.position.add(bird.velocity);
            }
        }
        return Math.round(flock[0].position.dot(flock[1].position) * 1000);
    }

    public static void main(String[] args) {
        System.out.println(steer(890));
    }
}
