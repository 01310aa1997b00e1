import java.util.concurrent.SynchronousQueue;
import sun.misc.Signal;
import sun.misc.SignalHandler;

/** Handlers for signals, and the shutdown hooks that SIGTERM runs. */
public class SignalHandlers {
    public static void main(String[] args) throws Exception {
        SynchronousQueue<String> received = new SynchronousQueue<>();
        Signal signal = new Signal("USR1");
        SignalHandler handler = s -> {
            try {
                received.put(s + " in " + Thread.currentThread().getName());
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        };
        System.out.println(Signal.handle(signal, handler) == SignalHandler.SIG_DFL);
        Signal.raise(signal);
        System.out.println(received.take());
        System.out.println(Signal.handle(signal, SignalHandler.SIG_IGN) == handler);
        System.out.println(Signal.handle(signal, SignalHandler.SIG_DFL) == SignalHandler.SIG_IGN);
        for (String name : new String[] {"NONE", "KILL", "QUIT"}) {
            try {
                Signal.handle(new Signal(name), handler);
            } catch (IllegalArgumentException e) {
                System.out.println(e.getMessage());
            }
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        Signal.raise(new Signal("TERM"));
        Thread.currentThread().join();
    }
}
