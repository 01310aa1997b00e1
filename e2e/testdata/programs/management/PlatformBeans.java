// flags: -Xmx64m -Dgiven=yes
import com.sun.management.*;
import java.io.FileInputStream;
import java.lang.management.ManagementFactory;
import java.util.List;
import javax.management.*;

public class PlatformBeans {
    static class Late {}

    public static void main(String[] args) throws Exception {
        var runtime = ManagementFactory.getRuntimeMXBean();
        System.out.println(runtime.getInputArguments().containsAll(List.of("-Xmx64m", "-Dgiven=yes")) + " " + (runtime.getPid() == ProcessHandle.current().pid())
            + " " + (Math.abs(runtime.getStartTime() + runtime.getUptime() - System.currentTimeMillis()) < 10_000));

        var classes = ManagementFactory.getClassLoadingMXBean();
        long loaded = classes.getTotalLoadedClassCount();
        new Late();
        System.out.println("loaded more " + (classes.getTotalLoadedClassCount() > loaded));

        var os = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        long open = os.getOpenFileDescriptorCount();
        try (var in = new FileInputStream("/dev/null")) {
            System.out.println("opened " + (os.getOpenFileDescriptorCount() - open) + " " + (os.getMaxFileDescriptorCount() > open));
        }
        System.out.println("machine " + (os.getTotalMemorySize() >= os.getFreeMemorySize()) + " " + (os.getProcessCpuTime() > 0)
            + " " + (os.getCommittedVirtualMemorySize() > 64 << 20) + " " + (os.getCpuLoad() <= 1));

        var diagnostic = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        for (String name : List.of("MaxHeapSize", "UseCompressedOops", "ObjectAlignmentInBytes")) System.out.println(name + " " + diagnostic.getVMOption(name).getValue());
        try {
            diagnostic.getVMOption("NoSuch");
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage());
        }

        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        for (ObjectName name : server.queryNames(null, null)) {
            for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
                try {
                    // The name of the runtime would need a host to be looked up.
                    if (!attribute.getName().equals("Name") && !name.getDomain().startsWith("jdk.management.jfr")) server.getAttribute(name, attribute.getName());
                } catch (RuntimeMBeanException e) {
                    if (!(e.getCause() instanceof UnsupportedOperationException)) throw e;
                }
            }
        }
        var proxy = ManagementFactory.newPlatformMXBeanProxy(server, ManagementFactory.THREAD_MXBEAN_NAME, java.lang.management.ThreadMXBean.class);
        System.out.println(proxy.getThreadInfo(Thread.currentThread().getId(), 5).getThreadName());
    }
}
