/** Small immutable values: complex numbers and rationals. */
public class ImmutableNumbers {
    static final class Complex {
        final double re;
        final double im;

        Complex(double re, double im) {
            this.re = re;
            this.im = im;
        }

        Complex plus(Complex other) {
            return new Complex(re + other.re, im + other.im);
        }

        Complex times(Complex other) {
            return new Complex(re * other.re - im * other.im, re * other.im + im * other.re);
        }

        double norm() {
            return re * re + im * im;
        }
    }

    record Rational(long top, long bottom) {
        static Rational of(long top, long bottom) {
            long divisor = gcd(Math.abs(top), bottom);
            return new Rational(top / divisor, bottom / divisor);
        }

        static long gcd(long a, long b) {
            return b == 0 ? a : gcd(b, a % b);
        }

        Rational add(Rational that) {
            return of(top * that.bottom + that.top * bottom, bottom * that.bottom);
        }

        Rational multiply(Rational that) {
            return of(top * that.top, bottom * that.bottom);
        }
    }

    static long orbits(int points) {
        long steps = 0;
        Complex c = new Complex(-0.8, 0.156);
        for (int i = 0; i < points; i++) {
            Complex z = new Complex(i % 61 / 30.0 - 1, i % 47 / 23.0 - 1);
            for (int k = 0; k < 50 && z.norm() < 4; k++) {
                z = z.times(z).plus(c);
                steps++;
            }
        }
        return steps;
    }

    static long fractions(int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            Rational a = Rational.of(i % 90 - 30, i % 17 + 1);
            Rational b = a.multiply(a).add(Rational.of(3, i % 11 + 1));
            sum += a.equals(b) ? 0 : b.top() + b.bottom();
        }
        return sum;
    }

    public static void main(String[] args) {
        System.out.println(orbits(25_000));
        System.out.println(fractions(34_000));
    }
}
