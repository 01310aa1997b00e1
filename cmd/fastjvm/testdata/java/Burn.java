/** Spends its time on one line beside a sleeping thread, and ends as its argument says. profile.txtar names its lines. */
public class Burn {
    static long spin(long seed) {
        for (int i = 0; i < 60_000_000; i++) seed = seed * 31 + (seed >>> 7) + i;
        return seed;
    }

    static class Sleeper extends Thread {
        @Override
        public void run() {
            try {
                sleep(Long.MAX_VALUE);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread sleeper = new Sleeper();
        sleeper.setDaemon(true);
        sleeper.start();
        System.out.println(spin(1));
        switch (args[0]) {
            case "exit" -> System.exit(7);
            case "throw" -> throw new IllegalStateException("uncaught");
            case "wait" -> sleeper.join();
            default -> {}
        }
    }
}
