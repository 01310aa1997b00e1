import java.util.Comparator;
import java.util.PriorityQueue;

/** Schedulers: a ring of tasks with state flags, and earliest deadline first. */
public class TaskScheduler {
    abstract static class Task {
        static final int WAITING = 1;
        protected int state;
        protected int inbox;
        Task link;

        boolean isWaiting() {
            return (state & WAITING) != 0;
        }

        void send(int amount) {
            inbox += amount;
            state &= ~WAITING;
        }

        abstract Task run();
    }

    static class Producer extends Task {
        @Override
        Task run() {
            link.send(++inbox & 3);
            return link;
        }
    }

    static class Worker extends Task {
        @Override
        Task run() {
            if (inbox == 0) {
                state |= WAITING;
                return link;
            }
            inbox--;
            link.send(1);
            return this;
        }
    }

    record Job(long deadline, int period) {}

    static long roundRobin(int steps) {
        Task[] tasks = {new Producer(), new Worker(), new Worker(), new Producer(), new Worker()};
        for (int i = 0; i < tasks.length; i++) {
            tasks[i].link = tasks[(i + 1) % tasks.length];
        }
        Task current = tasks[0];
        while (steps-- > 0) {
            current = current.isWaiting() ? current.link : current.run();
        }
        return tasks[0].inbox;
    }

    static long byDeadline(int steps) {
        PriorityQueue<Job> ready = new PriorityQueue<>(Comparator.comparingLong(Job::deadline));
        for (int period = 5; period < 70; period++) {
            ready.add(new Job(period, period));
        }
        for (int i = 0; i < steps; i++) {
            Job job = ready.poll();
            ready.offer(new Job(job.deadline() + job.period(), job.period()));
        }
        return ready.peek().deadline();
    }

    public static void main(String[] args) {
        System.out.println(roundRobin(1_200_000));
        System.out.println(byDeadline(44_000));
    }
}
