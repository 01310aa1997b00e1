/** The program of the scaling measurement: as many threads as the argument says each do the same arithmetic. */
public class Scaling extends Thread {
    private long steps;

    public static void main(String[] args) throws InterruptedException {
        Scaling[] workers = new Scaling[Integer.parseInt(args[0])];
        for (int i = 0; i < workers.length; i++) {
            workers[i] = new Scaling();
            workers[i].start();
        }
        for (Scaling worker : workers) {
            worker.join();
            Check.result(35_669_725, worker.steps);
        }
    }

    /** Counts the steps of the Collatz sequences that start at 1 to 300,000. */
    @Override
    public void run() {
        long total = 0;
        for (int start = 1; start <= 300_000; start++) {
            for (long n = start; n != 1; total++) {
                n = (n & 1) == 0 ? n >> 1 : 3 * n + 1;
            }
        }
        steps = total;
    }
}
