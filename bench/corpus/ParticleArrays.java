/** Particles kept in parallel arrays: pairwise attraction and bouncing in a box. */
public class ParticleArrays {
    static int count = 3000;
    static double[] x = new double[count], y = new double[count];
    static double[] vx = new double[count], vy = new double[count];

    static void attract(int heavy, double dt) {
        for (int i = 0; i < heavy; i++) {
            double fx = 0, fy = 0;
            for (int j = 0; j < heavy; j++) {
                if (i == j) {
                    continue;
                }
                double dx = x[j] - x[i];
                double dy = y[j] - y[i];
                double inverse = 1.0 / Math.sqrt(dx * dx + dy * dy + 0.01);
                double cubed = inverse * inverse * inverse;
                fx += dx * cubed;
                fy += dy * cubed;
            }
            vx[i] += fx * dt;
            vy[i] += fy * dt;
        }
    }

    static void move(double dt) {
        for (int i = 0; i < count; i++) {
            x[i] += vx[i] * dt;
            y[i] = y[i] + vy[i] * dt;
            if (x[i] < 0 || x[i] > 100) {
                vx[i] = -vx[i];
            }
            if (y[i] < 0 || y[i] > 100) {
                vy[i] *= -0.99;
            }
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < count; i++) {
            x[i] = i * 37 % 100;
            y[i] = i * 53 % 97;
            vx[i] = i % 7 - 3;
        }
        for (int step = 0; step < 660; step++) {
            attract(55, 0.05);
            move(0.05);
        }
        System.out.println(x[1] + " " + y[2]);
    }
}
