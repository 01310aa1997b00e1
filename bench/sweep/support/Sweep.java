import java.util.Arrays;
import java.util.Random;

/** {@code Sweep AREA JOB} runs one job and prints its checksum. */
public class Sweep {
    public static void main(String[] args) throws Exception {
        System.out.println(Class.forName(args[0]).getMethod(args[1]).invoke(null));
    }

    static byte[] text(int size) {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder();
        while (text.length() < size) text.append(Integer.toString(random.nextInt(3000) * 7919, 36)).append(' ');
        return Arrays.copyOf(text.toString().getBytes(), size);
    }

    static void startDaemon(Runnable task) {
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
    }
}
