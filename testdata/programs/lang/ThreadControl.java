/** Suspending, resuming and stopping, and the end of a VM whose main thread has thrown. */
@SuppressWarnings("removal")
public class ThreadControl {
    static volatile boolean suspending, resumed;

    public static void main(String[] args) throws Exception {
        Thread sleeper = new Thread(() -> {
            suspending = true;
            Thread.currentThread().suspend();
            System.out.println("resumed " + resumed);
            try {
                Thread.currentThread().stop();
            } catch (ThreadDeath death) {
                System.out.println(death);
            }
        });
        sleeper.start();
        while (!suspending) {
            Thread.yield();
        }
        sleeper.join(20);
        resumed = true;
        while (sleeper.isAlive()) {
            sleeper.resume();
            sleeper.join(1);
        }
        sleeper.stop();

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
