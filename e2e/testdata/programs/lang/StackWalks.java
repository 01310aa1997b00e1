import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.util.concurrent.CountDownLatch;

/** StackWalker over several batches, and the traces of throwables and of other threads. */
public class StackWalks {
    static final StackWalker WALKER = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE);

    static class Callee {
        Callee() {
            System.out.println(WALKER.getCallerClass());
            WALKER.forEach(f -> System.out.println((f + " " + f.getMethodName() + f.getDescriptor() + " " + f.getByteCodeIndex()).replaceAll("\\$\\d+", "")));
        }
    }

    static long depth(int more) {
        return more == 0 ? WALKER.walk(frames -> frames.map(StackFrame::getMethodName).filter("depth"::equals).count()) : depth(more - 1);
    }

    static Throwable deep(int more) { return more == 0 ? new Throwable() : deep(more - 1); }

    public static void reflected() {
        System.out.println(WALKER.walk(frames -> frames.count()) + " " + StackWalker.getInstance(Option.SHOW_REFLECT_FRAMES).walk(frames -> frames.anyMatch(f -> f.getClassName().equals("java.lang.reflect.Method"))));
    }

    public static void main(String[] args) throws Exception {
        Runnable construct = () -> new Callee();
        construct.run();
        for (int more : new int[] {0, 4, 5, 6, 300}) {
            System.out.println(depth(more));
        }
        StackWalks.class.getMethod("reflected").invoke(null);
        try {
            WALKER.getCallerClass();
        } catch (IllegalCallerException e) {
            System.out.println(e.getClass());
        }

        System.out.println(deep(2000).getStackTrace().length);
        try {
            Thread.sleep(-1);
        } catch (IllegalArgumentException e) {
            StackTraceElement top = e.getStackTrace()[0], own = deep(0).getStackTrace()[0];
            System.out.println(e.getMessage() + " " + top.getModuleName() + " " + top.getClassLoaderName());
            System.out.println(own + " " + own.getModuleName() + " " + own.getClassLoaderName());
        }

        CountDownLatch end = new CountDownLatch(1);
        Thread waiter = new Thread() {
            @Override
            public void run() {
                try {
                    end.await();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            }
        };
        waiter.start();
        while (waiter.getState() != Thread.State.WAITING) {
            Thread.yield();
        }
        StackTraceElement[] trace = Thread.getAllStackTraces().get(waiter);
        System.out.println(trace[0].getMethodName() + " " + trace[0].isNativeMethod() + " " + trace[trace.length - 1].getLineNumber());
        end.countDown();
        waiter.join();
        System.out.println(waiter.getStackTrace().length);
    }
}
