import java.io.File;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.TimeZone;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import sun.misc.Signal;
import sun.misc.SignalHandler;

/** Reports what a program finds under the variables, limits and signals that it is given. */
public class Surroundings {
    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "zone" -> System.out.println(TimeZone.getDefault().getID());
            case "heap" -> System.out.println(Runtime.getRuntime().maxMemory() >> 20);
            case "processors" -> System.out.println(ManagementFactory.getOperatingSystemMXBean().getAvailableProcessors());
            case "fill" -> fill();
            case "threads" -> startThreads();
            case "text" -> showText(args[1]);
            case "die" -> {
                send(args[1]);
                Thread.sleep(60_000);
            }
            case "survive" -> {
                for (String name : args[1].split(",")) send(name);
                catchOnce("WINCH");
            }
            case "restore" -> {
                Signal signal = new Signal(args[1]);
                catchOnce(args[1]);
                Signal.handle(signal, SignalHandler.SIG_IGN);
                send(args[1]);
                System.out.println(Signal.handle(signal, SignalHandler.SIG_DFL) == SignalHandler.SIG_IGN ? "was ignored" : "was not");
                catchOnce(args[1]);
                Signal.handle(signal, SignalHandler.SIG_DFL);
                send(args[1]);
                Thread.sleep(60_000);
            }
            default -> throw new IllegalArgumentException(args[0]);
        }
    }

    static void send(String signal) throws Exception {
        new ProcessBuilder("sh", "-c", "kill -" + signal + " $PPID").start().waitFor();
    }

    static void catchOnce(String name) throws Exception {
        Semaphore caught = new Semaphore(0);
        Signal.handle(new Signal(name), signal -> caught.release());
        send(name);
        caught.acquire();
        System.out.println("caught " + name);
    }

    static void fill() {
        try {
            for (var kept = new ArrayList<byte[]>(); ; ) kept.add(new byte[16 << 20]);
        } catch (OutOfMemoryError e) {
            System.out.println(e.getMessage());
        }
    }

    static void startThreads() {
        try {
            while (true) {
                Thread thread = new Thread(() -> { while (true) LockSupport.park(); });
                thread.setDaemon(true);
                thread.start();
            }
        } catch (OutOfMemoryError e) {
            System.out.println(e.getMessage());
        }
    }

    static void showText(String argument) {
        show("encoding", System.getProperty("sun.jnu.encoding"));
        show("argument", argument);
        show("property", System.getProperty("p" + argument));
        show("option", ManagementFactory.getRuntimeMXBean().getInputArguments().get(0));
        show("folder", System.getProperty("user.dir"));
        show("path", System.getProperty("java.class.path"));
        show("file", new File(System.getProperty("user.dir")).list()[0]);
    }

    static void show(String label, String text) {
        StringBuilder line = new StringBuilder(label).append(' ');
        for (char c : text.toCharArray()) line.append(c < 127 ? String.valueOf(c) : "<" + Integer.toHexString(c) + ">");
        System.out.println(line);
    }
}
