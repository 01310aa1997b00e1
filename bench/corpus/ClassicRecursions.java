/** Fibonacci, Ackermann, Takeuchi and the towers of Hanoi. */
public class ClassicRecursions {
    static long moves;

    static int fibonacci(int n) {
        if (n < 2) {
            return n;
        }
        return fibonacci(n - 1) + fibonacci(n - 2);
    }

    static int ackermann(int m, int n) {
        if (m == 0) {
            return n + 1;
        }
        if (n == 0) {
            return ackermann(m - 1, 1);
        }
        return ackermann(m - 1, ackermann(m, n - 1));
    }

    static int takeuchi(int x, int y, int z) {
        return y >= x ? z : takeuchi(takeuchi(x - 1, y, z), takeuchi(y - 1, z, x), takeuchi(z - 1, x, y));
    }

    static void hanoi(int disks, int from, int to, int via) {
        if (disks == 0) {
            return;
        }
        hanoi(disks - 1, from, via, to);
        moves++;
        hanoi(disks - 1, via, to, from);
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int round = 0; round < 20; round++) {
            sum += fibonacci(22) + ackermann(3, 5) + takeuchi(18, 12, 6);
            hanoi(15, 0, 2, 1);
        }
        System.out.println(sum + " " + moves);
    }
}
