import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** Prints the flags and the properties that its arguments name, or tries what a flag changes. */
public class Flagged {
    public static void main(String[] args) throws Exception {
        for (String what : args) {
            System.out.println(switch (what) {
                case "frames" -> ((java.util.concurrent.Callable<?>) () -> new Throwable().getStackTrace().length + " "
                    + StackWalker.getInstance().walk(frames -> frames.count())).call();
                case "array" -> new long[Integer.MAX_VALUE];
                case "direct" -> java.nio.ByteBuffer.allocateDirect(1 << 20);
                case "classes" -> defineForEver();
                default -> what.contains(".") ? System.getProperty(what)
                    : ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).getVMOption(what);
            });
        }
    }

    static Object defineForEver() throws Exception {
        byte[] bytes = Flagged.class.getResourceAsStream("Flagged.class").readAllBytes();
        for (var kept = new java.util.ArrayList<>(); ; ) {
            kept.add(new ClassLoader() {{ defineClass(null, bytes, 0, bytes.length); }});
        }
    }
}
