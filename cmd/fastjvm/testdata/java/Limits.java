import java.awt.image.BufferedImage;
import java.lang.management.ManagementFactory;

public class Limits {
    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "window" -> new java.awt.Frame();
            case "draw" -> new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB).createGraphics();
            case "library" -> System.loadLibrary("attach");
            case "dump" -> ManagementFactory.getPlatformMXBean(com.sun.management.HotSpotDiagnosticMXBean.class).dumpHeap("x.hprof", true);
        }
    }
}
