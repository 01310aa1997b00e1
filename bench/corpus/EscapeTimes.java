/** Escape times of the Mandelbrot, Julia and burning ship fractals. */
public class EscapeTimes {
    static final int LIMIT = 100;

    static int mandelbrot(double cr, double ci) {
        double zr = 0, zi = 0;
        int n = 0;
        while (n < LIMIT && zr * zr + zi * zi <= 4.0) {
            double t = zr * zr - zi * zi + cr;
            zi = 2.0 * zr * zi + ci;
            zr = t;
            n++;
        }
        return n;
    }

    static int julia(float x, float y, int limit) {
        for (int i = 0; i < limit; i++) {
            float xx = x * x, yy = y * y;
            if (xx + yy > 4f) {
                return i;
            }
            y = 2 * x * y + 0.156f;
            x = xx - yy - 0.8f;
        }
        return limit;
    }

    static int ship(double a, double b) {
        double x = 0, y = 0, x2 = 0, y2 = 0;
        int left = LIMIT;
        do {
            y = Math.abs(2 * x * y) + b;
            x = x2 - y2 + a;
            x2 = x * x;
            y2 = y * y;
        } while (x2 + y2 < 4 && --left > 0);
        return left;
    }

    public static void main(String[] args) {
        int width = 200, height = 400;
        long sum = 0;
        for (int py = 0; py < height; py++) {
            for (int px = 0; px < width; px++) {
                double x = 3.0 * px / width - 2.0, y = 2.0 * py / height - 1.0;
                sum += mandelbrot(x, y) + julia((float) x, (float) y, 150) + ship(x, y);
            }
        }
        System.out.println(sum);
    }
}
