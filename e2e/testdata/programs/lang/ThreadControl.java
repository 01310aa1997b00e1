// releases: 17
/** Suspending, resuming and stopping. */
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
    }
}
