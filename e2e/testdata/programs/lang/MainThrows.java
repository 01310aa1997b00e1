/** The end of a VM whose main thread has thrown. */
public class MainThrows {
    public static void main(String[] args) {
        Thread main = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        new Thread(() -> {
            try {
                main.join(Long.MAX_VALUE);
                System.out.println("main is " + main.getState());
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }).start();
        main.setUncaughtExceptionHandler((thread, e) -> System.out.println(thread.getName() + " " + e));
        throw new IllegalStateException("the end");
    }
}
