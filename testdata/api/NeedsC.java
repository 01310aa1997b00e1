import java.awt.image.BufferedImage;

public class NeedsC {
    public static void load() { System.loadLibrary("javajpeg"); }
    public static void draw() { new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB).createGraphics(); }
    public static void open() { new java.awt.Frame(); }

    public static int pixel() {
        var image = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, java.awt.Color.BLUE.getRGB());
        return image.getRGB(0, 0) & 0xFFFFFF;
    }
}
