/** Hailstone chains, digit sums and reversed numbers. */
public class DigitGames {
    static int hailstones(long n) {
        int steps = 0;
        while (n != 1) {
            if (n % 2 == 0) {
                n /= 2;
            } else {
                n = 3 * n + 1;
            }
            steps++;
        }
        return steps;
    }

    static int glide(long start) {
        int steps = 0;
        for (long v = start; v > 1; steps++) {
            v = (v & 1) == 0 ? v >> 1 : v * 3 + 1;
        }
        return steps;
    }

    static int digitSum(int n) {
        int sum = 0;
        while (n > 0) {
            sum += n % 10;
            n /= 10;
        }
        return sum;
    }

    static long reverse(long n) {
        long reversed = 0;
        do {
            reversed = reversed * 10 + n % 10;
            n = n / 10;
        } while (n != 0);
        return reversed;
    }

    public static void main(String[] args) {
        long checksum = 0;
        for (int i = 1; i < 36000; i++) {
            checksum += hailstones(i) + glide(i + 1);
            for (int k = 0; k < 10; k++) {
                checksum ^= digitSum(i * 997 + k) + reverse(i * 100003L + k);
            }
        }
        System.out.println(checksum);
    }
}
