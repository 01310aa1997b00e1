/** Simpson's rule, series for pi and Newton's square roots. */
public class Quadrature {
    static double f(double x) {
        return 4.0 / (1.0 + x * x);
    }

    static double simpson(double a, double b, int n) {
        double h = (b - a) / n, sum = f(a) + f(b);
        for (int i = 1; i < n; i++) {
            sum += (i % 2 == 0 ? 2 : 4) * f(a + i * h);
        }
        return sum * h / 3;
    }

    static double series(long terms) {
        double leibniz = 0, basel = 0, sign = 1;
        for (long k = 1; k <= terms; k++) {
            leibniz += sign / (2 * k - 1);
            basel += 1.0 / ((double) k * k);
            sign = -sign;
        }
        return 4 * leibniz + Math.sqrt(6 * basel);
    }

    static double root(double value) {
        double guess = value;
        while (Math.abs(guess * guess - value) > 1e-9 * value) {
            guess = 0.5 * (guess + value / guess);
        }
        return guess;
    }

    public static void main(String[] args) {
        int n = 1500000;
        double roots = 0;
        for (int i = 1; i <= n / 10; i++) {
            roots += root(i);
        }
        System.out.println(simpson(0, 1, n) + " " + series(n) + " " + roots);
    }
}
