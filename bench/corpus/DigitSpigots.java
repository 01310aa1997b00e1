/** Digits of pi by spigot, and Fibonacci numbers by decimal addition. */
public class DigitSpigots {
    static long pi(int digits) {
        int[] a = new int[digits * 10 / 3];
        java.util.Arrays.fill(a, 2);
        long hash = 0;
        for (int d = 0; d < digits; d++) {
            int q = 0;
            for (int i = a.length; i > 0; i--) {
                int x = 10 * a[i - 1] + q * i;
                a[i - 1] = x % (2 * i - 1);
                q = x / (2 * i - 1);
            }
            a[0] = q % 10;
            hash = hash * 31 + q / 10;
        }
        return hash;
    }

    static int fibonacciDigit(int n) {
        byte[] a = new byte[n / 4], b = new byte[n / 4];
        b[0] = 1;
        for (int step = 0; step < n; step++) {
            int carry = 0;
            for (int i = 0; i < a.length; i++) {
                int sum = a[i] + b[i] + carry;
                carry = sum >= 10 ? 1 : 0;
                a[i] = (byte) (sum - carry * 10);
            }
            byte[] swap = a;
            a = b;
            b = swap;
        }
        return b[n / 8];
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int round = 0; round < 35; round++) {
            sum += pi(200 + round) + fibonacciDigit(800 + round);
        }
        System.out.println(sum);
    }
}
