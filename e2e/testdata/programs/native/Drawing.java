// flags: -Djava.awt.headless=true
import java.awt.*;
import java.awt.color.ColorSpace;
import java.awt.geom.*;
import java.awt.image.*;
import java.io.*;
import java.util.Arrays;
import javax.imageio.ImageIO;

/** The JDK's own C draws, scales, filters and converts. What depends on the system's libraries is checked within a tolerance. */
public class Drawing {
    static void show(String label, BufferedImage image) {
        int width = image.getWidth(), height = image.getHeight();
        System.out.println(label + " " + width + "x" + height + " " + Arrays.hashCode(image.getRGB(0, 0, width, height, null, 0, width)));
    }

    static boolean isNear(int rgb, Color wanted) {
        Color c = new Color(rgb);
        return Math.abs(c.getRed() - wanted.getRed()) + Math.abs(c.getGreen() - wanted.getGreen()) + Math.abs(c.getBlue() - wanted.getBlue()) < 12;
    }

    public static void main(String[] args) throws Exception {
        var image = new BufferedImage(64, 48, BufferedImage.TYPE_INT_RGB);
        Graphics2D g = image.createGraphics();
        g.setColor(Color.ORANGE);
        g.fillRect(0, 0, 64, 48);
        g.setColor(Color.BLUE);
        g.drawLine(20, 2, 60, 30);
        g.fillPolygon(new int[] {30, 50, 40}, new int[] {40, 44, 20}, 3);
        show("plain", image);
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        g.setComposite(AlphaComposite.SrcOver.derive(0.5f));
        g.fill(new Ellipse2D.Double(24, 8, 30, 30));
        show("smooth", image);
        var half = AffineTransform.getScaleInstance(0.5, 0.5);
        show("halved", new AffineTransformOp(half, AffineTransformOp.TYPE_BILINEAR).filter(image, null));
        show("blurred", new ConvolveOp(new Kernel(3, 1, new float[] {0.25f, 0.5f, 0.25f})).filter(image, null));

        BufferedImage grey = new ColorConvertOp(ColorSpace.getInstance(ColorSpace.CS_GRAY), null).filter(image, null);
        System.out.println("grey " + isNear(grey.getRGB(4, 40), new Color(206, 206, 206)));
        var jpeg = new ByteArrayOutputStream();
        ImageIO.write(image, "jpeg", jpeg);
        System.out.println("JPEG " + isNear(ImageIO.read(new ByteArrayInputStream(jpeg.toByteArray())).getRGB(4, 40), Color.ORANGE));
    }
}
