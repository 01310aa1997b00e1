/** Static calls that do little else: Fibonacci numbers, integer partitions and the towers of Hanoi. */
public class Recursion {
    static final int ROUNDS = 10;
    static final long EXPECTED = 2621430L;

    public static void main(String[] args) {
        long moves = 0;
        for (int round = 0; round < ROUNDS; round++) {
            Check.that(fibonacci(27) == 196_418, "the 27th Fibonacci number is 196,418");
            Check.that(partitions(40, 40) == 37_338, "40 has 37,338 partitions");
            int[] pegs = {18, 0, 0};
            moves += hanoi(pegs, 18, 0, 2, 1);
            Check.that(pegs[2] == 18, "the tower has moved");
        }
        Check.result(EXPECTED, moves);
    }

    static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    static long partitions(int n, int largest) {
        if (n == 0) {
            return 1;
        }
        if (n < 0 || largest == 0) {
            return 0;
        }
        return partitions(n - largest, largest) + partitions(n, largest - 1);
    }

    static long hanoi(int[] pegs, int discs, int from, int to, int spare) {
        if (discs == 0) {
            return 0;
        }
        long moves = hanoi(pegs, discs - 1, from, spare, to);
        pegs[from]--;
        pegs[to]++;
        return moves + 1 + hanoi(pegs, discs - 1, spare, to, from);
    }
}
