import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;

/** A program for tools to look at. It obeys lines of its input, answers each with "ready", and ends with that input. */
public class Watched {
    static final class Kept {}
    static final class Dropped {}

    static final List<Object> kept = new ArrayList<>();
    static final Object gate = new Object();
    static Object[] filler;
    static volatile Object latest;

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 1234; i++) kept.add(new Kept());
        new ReentrantLock() {{ kept.add(this); }}.lock();
        var input = new BufferedReader(new InputStreamReader(System.in));
        byte[] ready = "ready\n".getBytes();
        for (String line = ""; line != null; line = input.readLine()) {
            switch (line) {
                case "drop" -> { for (int i = 0; i < 77; i++) latest = new Dropped(); latest = null; }
                case "work" -> { start("<b>worker</b>", Watched::work); start("rival", Watched::work); }
                case "fill" -> { fill(ready); return; }
                case "halt" -> Runtime.getRuntime().halt(7);
                case "default" -> sun.misc.Signal.handle(new sun.misc.Signal("TERM"), sun.misc.SignalHandler.SIG_DFL);
                default -> {}
            }
            System.out.write(ready, 0, ready.length);
        }
    }

    static void start(String name, Runnable task) {
        var thread = new Thread(task, name);
        thread.setDaemon(true);
        thread.start();
    }

    static void work() {
        while (true) {
            synchronized (gate) {
                for (int i = 0; i < 20; i++) latest = new long[10_000];
                try {
                    Thread.sleep(1);
                } catch (InterruptedException e) {
                    return;
                }
            }
        }
    }

    static void fill(byte[] ready) throws Exception {
        var input = new FileInputStream(FileDescriptor.in); // which needs no buffer
        input.available();
        try {
            while (true) filler = new Object[] {filler};
        } catch (OutOfMemoryError e) {
            System.out.write(ready, 0, ready.length);
            input.read();
            filler = null;
        }
    }
}
