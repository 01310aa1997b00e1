/** Big numbers in arrays of limbs: factorials, squares and short division. */
public class LimbArithmetic {
    static final int BASE = 1_000_000_000;

    static int[] factorial(int n) {
        int[] limbs = new int[n];
        limbs[0] = 1;
        int size = 1;
        for (int k = 2; k <= n; k++) {
            long carry = 0;
            for (int i = 0; i < size; i++) {
                long product = (long) limbs[i] * k + carry;
                limbs[i] = (int) (product % BASE);
                carry = product / BASE;
            }
            if (carry > 0) {
                limbs[size++] = (int) carry;
            }
        }
        return java.util.Arrays.copyOf(limbs, size);
    }

    static int[] binaryProduct(int[] a, int[] b) {
        int[] out = new int[a.length + b.length];
        for (int i = 0; i < a.length; i++) {
            long carry = 0;
            for (int j = 0; j < b.length; j++) {
                carry += (a[i] & 0xFFFFFFFFL) * (b[j] & 0xFFFFFFFFL) + (out[i + j] & 0xFFFFFFFFL);
                out[i + j] = (int) carry;
                carry >>>= 32;
            }
            out[i + b.length] = (int) carry;
        }
        return out;
    }

    static long divide(int[] limbs, int divisor) {
        long rest = 0;
        for (int i = limbs.length - 1; i >= 0; i--) {
            long current = rest * BASE + limbs[i];
            limbs[i] = (int) (current / divisor);
            rest = current % divisor;
        }
        return rest;
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int round = 0; round < 48; round++) {
            int[] big = factorial(800 + round);
            sum += binaryProduct(big, big)[big.length];
            for (int d = 1000; d < 1300; d++) {
                sum += divide(big, d);
            }
        }
        System.out.println(sum);
    }
}
