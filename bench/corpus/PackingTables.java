/** Knapsack, coin change and subset sums. */
public class PackingTables {
    static final int MOD = 1_000_000_007;

    static int knapsack(int[] weights, int[] values, int capacity) {
        int[] best = new int[capacity + 1];
        for (int i = 0; i < weights.length; i++) {
            for (int w = capacity; w >= weights[i]; w--) {
                best[w] = Math.max(best[w], best[w - weights[i]] + values[i]);
            }
        }
        return best[capacity];
    }

    static long ways(int[] coins, int amount) {
        long[] ways = new long[amount + 1];
        ways[0] = 1;
        for (int coin : coins) {
            for (int a = coin; a <= amount; a++) {
                ways[a] = (ways[a] + ways[a - coin]) % MOD;
            }
        }
        return ways[amount];
    }

    static int fewest(int[] coins, int amount) {
        int[] dp = new int[amount + 1];
        for (int a = 1; a <= amount; a++) {
            dp[a] = amount;
            for (int c : coins) {
                if (c <= a && dp[a - c] + 1 < dp[a]) {
                    dp[a] = dp[a - c] + 1;
                }
            }
        }
        return dp[amount];
    }

    static boolean reachable(int[] items, int target) {
        boolean[] can = new boolean[target + 1];
        can[0] = true;
        for (int item : items) {
            for (int s = target; s >= item; s--) {
                can[s] |= can[s - item];
            }
        }
        return can[target];
    }

    public static void main(String[] args) {
        int[] weights = new int[30], values = new int[30];
        for (int i = 0; i < 30; i++) {
            weights[i] = 3 + i * 37 % 101;
            values[i] = 5 + i * 53 % 89;
        }
        long sum = 0;
        for (int extra = 0; extra < 74; extra++) {
            int size = 1200 + extra;
            sum += knapsack(weights, values, size) + ways(weights, size) + fewest(weights, size);
            sum += reachable(weights, size) ? 1 : 0;
        }
        System.out.println(sum);
    }
}
