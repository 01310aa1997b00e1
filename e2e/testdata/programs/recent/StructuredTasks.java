// releases: 25
// preview: 25
import java.time.Duration;
import java.util.concurrent.StructuredTaskScope;
import java.util.concurrent.StructuredTaskScope.Joiner;

public class StructuredTasks {
    static final ScopedValue<String> USER = ScopedValue.newInstance();

    static void overflow() { overflow(); }

    static String forever() throws InterruptedException {
        Thread.sleep(Duration.ofDays(1));
        return "late";
    }

    public static void main(String[] args) throws Exception {
        System.out.println(ScopedValue.where(USER, "duke").call(() -> {
            try (var scope = StructuredTaskScope.open()) {
                var plain = scope.fork(() -> USER.get() + " " + Thread.currentThread().isVirtual());
                var recovered = scope.fork(() -> {
                    try {
                        overflow();
                    } catch (StackOverflowError e) {
                        System.gc();
                    }
                    return USER.get();
                });
                scope.join();
                return plain.get() + " " + recovered.get();
            }
        }));
        try (var scope = StructuredTaskScope.open()) {
            scope.fork(StructuredTasks::forever);
            scope.fork(() -> { throw new ArithmeticException("failed"); });
            scope.join();
        } catch (StructuredTaskScope.FailedException e) {
            System.out.println(e.getCause());
        }
        try (var scope = StructuredTaskScope.open(Joiner.<String>anySuccessfulResultOrThrow())) {
            scope.fork(StructuredTasks::forever);
            scope.fork(() -> "first");
            System.out.println(scope.join());
        }
        try (var scope = StructuredTaskScope.open(Joiner.awaitAll(), c -> c.withTimeout(Duration.ofMillis(20)))) {
            scope.fork(StructuredTasks::forever);
            scope.join();
        } catch (StructuredTaskScope.TimeoutException e) {
            System.out.println("timed out");
        }
        try {
            ScopedValue.where(USER, "careless").run(StructuredTaskScope::open);
        } catch (java.util.concurrent.StructureViolationException e) {
            System.out.println("left open");
        }
    }
}
