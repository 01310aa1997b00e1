/** Assigns points to their nearest centres and moves the centres, as k-means does. */
public class CentroidClusters {
    static double distance(double[] a, double[] b) {
        double sum = 0;
        for (int d = 0; d < a.length; d++) {
            double diff = a[d] - b[d];
            sum += diff * diff;
        }
        return sum;
    }

    static int nearest(double[] point, double[][] centres) {
        int best = -1;
        double least = Double.MAX_VALUE;
        for (int c = 0; c < centres.length; c++) {
            double d = distance(point, centres[c]);
            if (d < least) {
                least = d;
                best = c;
            }
        }
        return best;
    }

    public static void main(String[] args) {
        int n = 1500, k = 5, dims = 6;
        java.util.Random random = new java.util.Random(3);
        double[][] points = new double[n][dims];
        for (double[] point : points) {
            java.util.Arrays.setAll(point, d -> random.nextDouble());
        }
        double[][] centres = java.util.Arrays.copyOf(points, k);
        for (int pass = 0; pass < 70; pass++) {
            double[][] sums = new double[k][dims];
            int[] sizes = new int[k];
            for (int i = 0; i < n; i++) {
                int c = nearest(points[i], centres);
                sizes[c]++;
                for (int d = 0; d < dims; d++) {
                    sums[c][d] += points[i][d];
                }
            }
            for (int c = 0; c < k; c++) {
                for (int d = 0; d < dims; d++) {
                    sums[c][d] /= sizes[c];
                }
            }
            centres = sums;
        }
        System.out.println(distance(centres[0], centres[1]));
    }
}
