import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;

/** Does what each argument says: sets a flag, dumps the heap to a file, or runs out of memory. */
public class Dumper {
    public static void main(String[] args) {
        HotSpotDiagnosticMXBean bean = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        for (String argument : args) {
            try {
                if (argument.contains("=")) {
                    bean.setVMOption(argument.split("=")[0], argument.split("=")[1]);
                } else if (argument.endsWith(".hprof")) {
                    bean.dumpHeap(argument, true);
                } else {
                    System.out.println(new long[Integer.parseInt(argument)].length);
                }
            } catch (IOException | OutOfMemoryError e) {
                System.out.println("caught " + e);
            }
        }
    }
}
