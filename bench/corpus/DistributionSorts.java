/** Radix, counting and Shell sorts. */
public class DistributionSorts {
    static void radix(int[] a) {
        int[] out = new int[a.length];
        for (int shift = 0; shift < 24; shift += 8) {
            int[] count = new int[257];
            for (int v : a) {
                count[((v >>> shift) & 255) + 1]++;
            }
            for (int i = 0; i < 256; i++) {
                count[i + 1] += count[i];
            }
            for (int v : a) {
                out[count[(v >>> shift) & 255]++] = v;
            }
            System.arraycopy(out, 0, a, 0, a.length);
        }
    }

    static void counting(int[] a, int range) {
        int[] count = new int[range];
        for (int i = 0; i < a.length; i++) {
            count[a[i] % range]++;
        }
        for (int value = 0, k = 0; value < range; value++) {
            while (count[value]-- > 0) {
                a[k++] = value;
            }
        }
    }

    static void shell(int[] a, int n) {
        for (int gap = n / 2; gap > 0; gap /= 2) {
            for (int i = gap; i < n; i++) {
                int v = a[i], j;
                for (j = i; j >= gap && a[j - gap] > v; j -= gap) {
                    a[j] = a[j - gap];
                }
                a[j] = v;
            }
        }
    }

    public static void main(String[] args) {
        int[] data = new java.util.Random(5).ints(10000, 0, 1 << 24).toArray();
        long sum = 0;
        for (int round = 0; round < 96; round++) {
            int[] a = data.clone(), b = data.clone(), c = data.clone();
            radix(a);
            counting(b, 5000 + round);
            shell(c, 2000);
            sum += a[round] + b[9000] + c[round];
        }
        System.out.println(sum);
    }
}
