/** Integrates the Lorenz system, a spring and the logistic map. */
public class DynamicalSystems {
    private double x = 1, y = 1, z = 1;

    void lorenzStep(double dt) {
        double dx = 10.0 * (y - x);
        double dy = x * (28.0 - z) - y;
        double dz = x * y - 8.0 / 3.0 * z;
        x += dx * dt;
        y += dy * dt;
        z += dz * dt;
    }

    static double rungeKutta(double end, double h) {
        double p = 1, v = 0;
        for (double t = 0; t < end; t += h) {
            double p1 = v, v1 = -p;
            double p2 = v + 0.5 * h * v1, v2 = -(p + 0.5 * h * p1);
            double p3 = v + 0.5 * h * v2, v3 = -(p + 0.5 * h * p2);
            double p4 = v + h * v3, v4 = -(p + h * p3);
            p = p + h / 6 * (p1 + 2 * p2 + 2 * p3 + p4);
            v = v + h / 6 * (v1 + 2 * v2 + 2 * v3 + v4);
        }
        return p;
    }

    static int logistic(double r, int steps) {
        int[] bins = new int[64];
        double value = 0.3;
        for (int i = steps; i > 0; i--) {
            value = r * value * (1 - value);
            bins[(int) (value * bins.length)]++;
        }
        return bins[32];
    }

    public static void main(String[] args) {
        int steps = 1000000;
        DynamicalSystems lorenz = new DynamicalSystems();
        for (int i = 0; i < steps; i++) {
            lorenz.lorenzStep(0.001);
        }
        System.out.println(lorenz.x + " " + rungeKutta(steps / 200, 0.01) + " " + logistic(3.9, 2 * steps));
    }
}
