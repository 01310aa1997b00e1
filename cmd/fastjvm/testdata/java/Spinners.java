import sun.misc.Signal;
import sun.misc.SignalHandler;

/** With one of Go's processors, the main thread gets on only if a thread that spins in machine code yields. */
public class Spinners {
    static volatile int round;

    static void loop(int during) {
        while (round == during) {}
    }

    static void recurse(int during, int depth) {
        if (depth > 0 && round == during) {
            recurse(during, depth - 1);
            recurse(during, depth - 1);
        }
    }

    static void outlast(Runnable spin) throws InterruptedException {
        Thread spinner = new Thread(spin);
        spinner.start();
        Thread.sleep(60);
        round++;
        spinner.join();
    }

    public static void main(String[] args) throws InterruptedException {
        for (SignalHandler handler : new SignalHandler[] {null, signal -> {}, SignalHandler.SIG_IGN, SignalHandler.SIG_DFL}) {
            if (handler != null) {
                Signal.handle(new Signal("URG"), handler);
            }
            int during = round;
            outlast(() -> loop(during));
            outlast(() -> recurse(during + 1, 60));
        }
        System.out.println(round);
    }
}
