import java.util.Arrays;
import java.util.TimeZone;

/** Does what its first argument says, to show the effect of an option. */
public class Probe {
    static int depth;
    static Object sink;

    static void recurse() {
        depth++;
        recurse();
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "echo" -> System.out.println(Arrays.toString(args));
            case "property" -> {
                for (int i = 1; i < args.length; i++) {
                    System.out.println(args[i] + "=" + System.getProperty(args[i]));
                }
            }
            case "assertions" -> {
                for (String name : new String[] {"Probe", "a.Outer", "a.b.Inner", "java.util.BitSet"}) {
                    System.out.print(Class.forName(name).desiredAssertionStatus() ? "E" : "-");
                }
                System.out.println();
            }
            case "heap" -> System.out.println("total " + (Runtime.getRuntime().totalMemory() >> 20) + " max " + (Runtime.getRuntime().maxMemory() >> 20));
            case "allocate" -> {
                for (int i = 0; i < 4096; i++) {
                    sink = new byte[1024];
                }
            }
            case "fill" -> {
                while (true) {
                    sink = new Object[] {sink};
                }
            }
            case "deep" -> {
                try {
                    recurse();
                } catch (StackOverflowError e) {
                    System.out.println(depth > 200_000);
                }
            }
            case "environment" -> System.out.println(System.getenv("GREETING") + " " + TimeZone.getDefault().getID());
            case "exit" -> System.exit(Integer.parseInt(args[1]));
            case "wait" -> {
                Runtime.getRuntime().addShutdownHook(new Thread() {
                    @Override
                    public void run() { System.err.println("hook"); }
                });
                System.out.print('.');
                System.out.flush();
                Thread.currentThread().join();
            }
            case "native" -> absent();
            default -> throw new IllegalStateException(args[0]);
        }
    }

    static native void absent();
}

class NoMain {}

class InstanceMain {
    public void main(String[] args) {}
}

class InheritedMain extends Probe {
    static {
        System.out.println("initialised");
    }
}
