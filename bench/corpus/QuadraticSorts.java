/** Bubble, insertion and selection sorts. */
public class QuadraticSorts {
    static void bubble(int[] a) {
        for (int i = 0; i < a.length - 1; i++) {
            for (int j = 0; j < a.length - 1 - i; j++) {
                if (a[j] > a[j + 1]) {
                    int temp = a[j];
                    a[j] = a[j + 1];
                    a[j + 1] = temp;
                }
            }
        }
    }

    static void insertion(int[] a) {
        for (int i = 1; i < a.length; i++) {
            int key = a[i];
            int j = i - 1;
            while (j >= 0 && a[j] > key) {
                a[j + 1] = a[j];
                j--;
            }
            a[j + 1] = key;
        }
    }

    static void selection(int[] a, int n) {
        for (int i = 0; i < n - 1; i++) {
            int min = i;
            for (int j = i + 1; j < n; j++) {
                if (a[j] < a[min]) {
                    min = j;
                }
            }
            int temp = a[min];
            a[min] = a[i];
            a[i] = temp;
        }
    }

    public static void main(String[] args) {
        java.util.Random random = new java.util.Random(11);
        long sum = 0;
        for (int round = 0; round < 34; round++) {
            int[] a = random.ints(400).toArray(), b = random.ints(750).toArray(), c = random.ints(550).toArray();
            bubble(a);
            insertion(b);
            selection(c, c.length);
            sum = sum * 31 + a[100] + b[200] + c[300];
        }
        System.out.println(sum);
    }
}
