/** Monte Carlo estimates: a circle's area, random walks and an option's price. */
public class MonteCarloTrials {
    private static long seed = 2024;

    static double uniform() {
        seed = seed * 6364136223846793005L + 1442695040888963407L;
        return (seed >>> 11) * 0x1.0p-53;
    }

    static double circle(int darts) {
        int hits = 0;
        for (int i = 0; i < darts; i++) {
            double x = uniform();
            double y = uniform();
            if (x * x + y * y <= 1.0) {
                hits++;
            }
        }
        return 4.0 * hits / darts;
    }

    static int walk(int steps) {
        int state = 17, position = 0, farthest = 0;
        while (steps-- > 0) {
            state = state * 1103515245 + 12345;
            position += (state >>> 16 & 1) == 0 ? 1 : -1;
            farthest = Math.max(farthest, Math.abs(position));
        }
        return farthest;
    }

    static double option(int paths) {
        double payoff = 0;
        for (int p = 0; p < paths; p++) {
            double price = 100;
            for (int day = 1; day <= 50; day++) {
                price *= 1.0002 + 0.04 * (uniform() - 0.5);
            }
            payoff += Math.max(price - 100, 0.0);
        }
        return payoff / paths;
    }

    public static void main(String[] args) {
        int trials = 800000;
        System.out.println(circle(trials) + " " + walk(trials) + " " + option(trials / 30));
    }
}
