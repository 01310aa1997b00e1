import java.awt.*;
import java.awt.event.InputEvent;
import java.awt.image.BufferedImage;
import java.util.concurrent.*;
import javax.swing.*;

/** Shows a window, reads its pixels from the screen, and clicks in it. */
public class Windows {
    public static void main(String[] args) throws Exception {
        var clicked = new CountDownLatch(1);
        var frame = new JFrame[1];
        SwingUtilities.invokeAndWait(() -> {
            var button = new JButton();
            button.setBackground(Color.ORANGE);
            button.addActionListener(e -> clicked.countDown());
            frame[0] = new JFrame("test");
            frame[0].setIconImage(new BufferedImage(16, 16, BufferedImage.TYPE_INT_RGB));
            frame[0].setUndecorated(true);
            frame[0].add(button);
            frame[0].setBounds(20, 20, 100, 100);
            frame[0].setVisible(true);
        });
        var robot = new Robot();
        while (!robot.getPixelColor(70, 70).equals(Color.ORANGE)) Thread.sleep(10);
        System.out.println("shown");
        robot.mouseMove(70, 70);
        do {
            robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
            robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
        } while (!clicked.await(200, TimeUnit.MILLISECONDS));
        System.out.println("clicked");
        System.exit(0);
    }
}
