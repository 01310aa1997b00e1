import com.sun.management.*;
import java.lang.management.ManagementFactory;

/** Flags that are read and set while the VM runs. */
public class ManageableFlags {
    static Object nothing;

    public static void main(String[] args) {
        var bean = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        for (String setting : new String[] {"HeapDumpOnOutOfMemoryError=true", "HeapDumpOnOutOfMemoryError=1", "HeapDumpPath=dumps",
            "MaxHeapFreeRatio=80", "MaxHeapFreeRatio=101", "MaxHeapFreeRatio=10", "MinHeapFreeRatio=90", "MinHeapFreeRatio=x",
            "HeapDumpGzipLevel=-1", "G1PeriodicGCSystemLoadThreshold=2", "SoftMaxHeapSize=999999999999", "MaxHeapSize=1",
            "ShowHiddenFrames=true", "CreateMinidumpOnCrash=true", "ShowCodeDetailsInExceptionMessages=false"}) {
            String[] parts = setting.split("=");
            try {
                bean.setVMOption(parts[0], parts[1]);
                System.out.println(bean.getVMOption(parts[0]));
            } catch (IllegalArgumentException e) {
                System.out.println(e.getMessage());
            }
        }
        try {
            nothing.hashCode();
        } catch (NullPointerException e) {
            System.out.println(e.getMessage());
        }
        System.out.println(bean.getVMOption("MaxInlineLevel"));
        System.out.println(bean.getDiagnosticOptions().stream().allMatch(VMOption::isWriteable) + " "
            + bean.getDiagnosticOptions().stream().anyMatch(option -> option.getName().equals("PrintClassHistogram")));
    }
}
