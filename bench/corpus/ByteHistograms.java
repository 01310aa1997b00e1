/** Histogram equalisation and a summed-area table over bytes. */
public class ByteHistograms {
    static byte[] equalise(byte[] pixels) {
        int[] counts = new int[256];
        for (byte b : pixels) {
            counts[b & 0xFF]++;
        }
        for (int i = 1; i < 256; i++) {
            counts[i] += counts[i - 1];
        }
        byte[] out = new byte[pixels.length];
        for (int i = 0; i < pixels.length; i++) {
            out[i] = (byte) (counts[pixels[i] & 0xFF] * 255 / pixels.length);
        }
        return out;
    }

    static int summedArea(byte[] pixels, int rows, int cols) {
        int[][] t = new int[rows + 1][cols + 1];
        for (int r = 1; r <= rows; r++) {
            for (int c = 1; c <= cols; c++) {
                t[r][c] = t[r - 1][c] + t[r][c - 1] - t[r - 1][c - 1] + (pixels[(r - 1) * cols + c - 1] & 255);
            }
        }
        return t[rows][cols];
    }

    public static void main(String[] args) {
        byte[] pixels = new byte[150 * 200];
        long sum = 0;
        for (int round = 0; round < 80; round++) {
            for (int i = 0; i < pixels.length; i++) {
                pixels[i] = (byte) (i * 31 + round ^ i >> 5);
            }
            sum += summedArea(equalise(pixels), 150, 200);
        }
        System.out.println(sum);
    }
}
