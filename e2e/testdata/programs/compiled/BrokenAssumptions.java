// flags: -Xbatch
import java.util.concurrent.CountDownLatch;

/** A class that is loaded late overrides a method, while compiled code that took that to be impossible has a frame. */
public class BrokenAssumptions {
    static final int WARM = 6000;

    /** By name, so that verifying the caller does not load the class. */
    static Object make(String name) {
        try {
            return Class.forName("BrokenAssumptions$" + name).getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    /** An interface call with many receivers is not inlined, so what happens in it leaves its caller's code alone. */
    interface Step { void take(int i); }

    static final Step[] STEPS = {i -> {}, i -> {}, i -> {}, i -> {}, i -> {}, i -> {}, i -> {}, i -> {}};

    static class InCall { int value() { return 1; } }
    static class LateInCall extends InCall { int value() { return 100; } }
    static InCall inCall = new InCall();

    static double aroundCall(Step step, long wide, double real, String text) {
        int before = inCall.value();
        step.take(0);
        return before + inCall.value() + wide + real + text.length();
    }

    static class Nested { int value() { return 1; } }
    static class LateNested extends Nested { int value() { return 100; } }
    static Nested nested = new Nested();

    static int recurse(Step step, int depth) {
        if (depth == 0) {
            step.take(0);
            return 0;
        }
        synchronized (STEPS) {
            return nested.value() + recurse(step, depth - 1) + nested.value();
        }
    }

    static class Thrown { int value() { return 1; } }
    static class LateThrown extends Thrown { int value() { return 100; } }
    static Thrown thrown = new Thrown();

    static int inHandler(Step step) {
        int before = thrown.value();
        try {
            step.take(0);
            return before;
        } catch (IllegalStateException e) {
            return before + thrown.value();
        }
    }

    static class InLoop { int value() { return 1; } }
    static class LateInLoop extends InLoop { int value() { return 100; } }
    static InLoop inLoop = new InLoop();

    static long loop(Step[] steps) {
        long sum = 0;
        for (int i = 0; i < steps.length; i++) {
            steps[i].take(i);
            sum += inLoop.value();
        }
        return sum;
    }

    static class Polled { boolean isDone() { return false; } }
    static class LatePolled extends Polled { boolean isDone() { return true; } }
    static volatile Polled polled = new Polled();
    static volatile int spins;

    static abstract class Abstract { abstract int value(); }
    static class Only extends Abstract { int value() { return 1; } }
    static class Second extends Abstract { int value() { return 100; } }
    static Abstract only = (Abstract) make("Only");

    static int ofAbstract(Step step) {
        step.take(0);
        return only.value();
    }

    static class Leaf {}
    static class BelowLeaf extends Leaf {}
    static Object leaf = new Leaf();

    static String typeTests(Step step, Leaf[] array) {
        step.take(0);
        array[0] = (Leaf) leaf;
        return leaf instanceof Leaf ? (array[0].getClass() == Leaf.class ? "exactly" : "below") : "other";
    }

    static class Plain { int field = 1; }
    static class Finalized extends Plain {
        @SuppressWarnings({"deprecation", "removal"})
        protected void finalize() { FINALIZED.countDown(); }
    }
    static final CountDownLatch FINALIZED = new CountDownLatch(WARM);

    public static void main(String[] args) throws Exception {
        Step throwing = i -> { throw new IllegalStateException(); };
        for (int i = 0; i < WARM; i++) {
            Step step = STEPS[i % STEPS.length];
            aroundCall(step, i, i, "warm");
            recurse(step, 2);
            inHandler(i % 5 == 0 ? throwing : step);
            ofAbstract(step);
            typeTests(step, new Leaf[1]);
            new Plain();
        }
        System.out.println("in a call: " + aroundCall(i -> inCall = (InCall) make("LateInCall"), 1L << 40, 0.5, "text"));
        System.out.println("in many frames: " + recurse(i -> nested = (Nested) make("LateNested"), 20) + " " + Thread.holdsLock(STEPS));
        System.out.println("in a handler: " + inHandler(i -> {
            thrown = (Thrown) make("LateThrown");
            throw new IllegalStateException();
        }));
        System.out.println("a second implementation: " + ofAbstract(i -> only = (Abstract) make("Second")));
        System.out.println("a first subclass: " + typeTests(i -> leaf = make("BelowLeaf"), new Leaf[1]));

        Step[] steps = new Step[30_000];
        for (int i = 0; i < steps.length; i++) steps[i] = STEPS[i % STEPS.length];
        steps[29_000] = i -> inLoop = (InLoop) make("LateInLoop");
        System.out.println("in a loop: " + loop(steps));

        Thread spinner = new Thread(() -> {
            while (!polled.isDone()) spins++;
        });
        spinner.start();
        while (spins < 50_000) Thread.sleep(1);
        polled = (Polled) make("LatePolled");
        spinner.join();
        System.out.println("in another thread's loop: ended");

        var constructor = Class.forName("BrokenAssumptions$Finalized").getDeclaredConstructor();
        for (int i = 0; i < WARM; i++) constructor.newInstance();
        do System.gc(); while (!FINALIZED.await(50, java.util.concurrent.TimeUnit.MILLISECONDS));
        System.out.println("a late finalizer: ran for every object");
    }
}
