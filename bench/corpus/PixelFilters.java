/** Greyscale conversion, convolution and edge detection on an image. */
public class PixelFilters {
    static final int[][] KERNEL = {{1, 2, 1}, {2, 4, 2}, {1, 2, 1}};

    static void grey(int[] rgb, int[] out) {
        for (int i = 0; i < rgb.length; i++) {
            int p = rgb[i];
            int r = (p >> 16) & 0xff, g = (p >> 8) & 0xff, b = p & 0xff;
            out[i] = (r * 77 + g * 150 + b * 29) >> 8;
        }
    }

    static void blur(int[] src, int[] dst, int width, int height) {
        for (int y = 1; y < height - 1; y++) {
            for (int x = 1; x < width - 1; x++) {
                int sum = 0;
                for (int dy = -1; dy <= 1; dy++) {
                    for (int dx = -1; dx <= 1; dx++) {
                        sum += src[(y + dy) * width + x + dx] * KERNEL[dy + 1][dx + 1];
                    }
                }
                dst[y * width + x] = sum / 16;
            }
        }
    }

    static long edges(int[] p, int w) {
        long total = 0;
        for (int i = w + 1; i < p.length - w - 1; i++) {
            int gx = p[i - w + 1] + 2 * p[i + 1] + p[i + w + 1] - p[i - w - 1] - 2 * p[i - 1] - p[i + w - 1];
            int gy = p[i + w] - p[i - w];
            total += Math.min(255, Math.abs(gx) + Math.abs(gy));
        }
        return total;
    }

    public static void main(String[] args) {
        int[] rgb = new int[128 * 128], a = new int[rgb.length], b = new int[rgb.length];
        java.util.Arrays.setAll(rgb, i -> i * 0x9E3779B1);
        long checksum = 0;
        for (int frame = 0; frame < 40; frame++) {
            grey(rgb, a);
            blur(a, b, 128, 32);
            checksum = checksum * 31 + edges(b, 128);
        }
        System.out.println(checksum);
    }
}
