import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Monitors, locks, atomics and a concurrent map: two tellers move money between the same accounts. */
public class Bank {
    static final int ROUNDS = 250_000;
    static final long EXPECTED = -1760059721008438342L;

    static class Account {
        private long balance;

        synchronized void add(long cents) {
            balance += cents;
        }

        synchronized long balance() {
            return balance;
        }
    }

    static class Branch {
        private final Lock lock = new ReentrantLock();
        private long turnover;

        void record(long cents) {
            lock.lock();
            try {
                turnover += cents;
            } finally {
                lock.unlock();
            }
        }
    }

    private final Account[] accounts = new Account[500];
    private final Branch[] branches = new Branch[50];
    private final Map<Integer, AtomicInteger> payments = new ConcurrentHashMap<>();
    private final AtomicLong moved = new AtomicLong();

    Bank() {
        for (int i = 0; i < accounts.length; i++) {
            accounts[i] = new Account();
        }
        for (int i = 0; i < branches.length; i++) {
            branches[i] = new Branch();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Bank bank = new Bank();
        Thread other = new Thread(() -> bank.serve(new SplittableRandom(17)));
        other.start();
        bank.serve(new SplittableRandom(18));
        other.join();
        Check.result(EXPECTED, bank.audit());
    }

    void serve(SplittableRandom random) {
        for (int round = 0; round < ROUNDS; round++) {
            int from = random.nextInt(accounts.length);
            int to = random.nextInt(accounts.length);
            long cents = random.nextInt(10_000);
            accounts[from].add(-cents);
            accounts[to].add(cents);
            branches[from % branches.length].record(cents);
            payments.computeIfAbsent(from, account -> new AtomicInteger()).incrementAndGet();
            moved.addAndGet(cents);
        }
    }

    long audit() {
        long money = 0;
        long checksum = 0;
        for (Account account : accounts) {
            money += account.balance();
            checksum = 31 * checksum + account.balance();
        }
        long turnover = 0;
        for (Branch branch : branches) {
            turnover += branch.turnover;
        }
        int count = 0;
        for (AtomicInteger made : payments.values()) {
            count += made.get();
        }
        Check.that(money == 0 && turnover == moved.get() && count == 2 * ROUNDS, "no update was lost");
        return checksum;
    }
}
