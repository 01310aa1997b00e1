// flags: -Djava.awt.headless=true
import java.awt.*;
import java.awt.geom.*;
import java.awt.image.BufferedImage;
import java.beans.*;
import java.io.*;
import javax.imageio.ImageIO;
import javax.swing.table.DefaultTableModel;
import javax.swing.text.*;

public class Desktop {
    public static void main(String[] args) throws Exception {
        for (PropertyDescriptor p : Introspector.getBeanInfo(Point.class).getPropertyDescriptors()) System.out.println(p.getName());
        Area area = new Area(new Rectangle(0, 0, 10, 10));
        area.subtract(new Area(new Ellipse2D.Double(5, -10, 20, 30)));
        System.out.println(area.getBounds() + " " + Color.ORANGE.darker() + " " + new Font("Serif", Font.BOLD, 12).getSize());

        BufferedImage image = new BufferedImage(4, 2, BufferedImage.TYPE_INT_ARGB);
        image.setRGB(1, 1, Color.RED.getRGB());
        image.setRGB(3, 0, 0x80123456);
        var png = new ByteArrayOutputStream();
        ImageIO.write(image, "png", png);
        for (int pixel : ImageIO.read(new ByteArrayInputStream(png.toByteArray())).getRGB(0, 0, 4, 2, null, 0, 4)) System.out.printf("%08x%n", pixel);

        var table = new DefaultTableModel(1, 2);
        table.addTableModelListener(e -> System.out.println("changed column " + e.getColumn()));
        table.setValueAt("x", 0, 1);
        var document = new DefaultStyledDocument();
        document.insertString(0, "one\ntwo", null);
        System.out.println(document.getDefaultRootElement().getElementCount());
        EventQueue.invokeAndWait(() -> System.out.println("dispatching " + EventQueue.isDispatchThread()));
        try {
            new Frame();
        } catch (HeadlessException e) {
            System.out.println("headless");
        }
    }
}
