/** Adds up the numbers from 1 to n, which is the argument or else 100 million. */
public class Sum {
    public static void main(String[] args) {
        int n = args.length > 0 ? Integer.parseInt(args[0]) : 100_000_000;
        System.out.println("sum of 1.." + n + " = " + sum(n));
    }

    static long sum(int n) {
        long total = 0;
        for (int i = n; i > 0; i--) {
            total += i;
        }
        return total;
    }
}
