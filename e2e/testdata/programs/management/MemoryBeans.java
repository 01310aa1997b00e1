// flags: -Xmx64m -XX:+UseSerialGC
import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.GcInfo;
import java.lang.management.*;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.concurrent.*;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;

public class MemoryBeans {
    static final int MB = 1 << 20;
    static Object kept;

    public static void main(String[] args) throws Exception {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        Map<String, MemoryPoolMXBean> pools = new TreeMap<>();
        for (MemoryPoolMXBean p : ManagementFactory.getMemoryPoolMXBeans()) if (p.getType() == MemoryType.HEAP) pools.put(p.getName(), p);
        pools.forEach((name, p) -> System.out.println(name + " " + new TreeSet<>(List.of(p.getMemoryManagerNames()))
            + " " + p.isUsageThresholdSupported() + " " + p.isCollectionUsageThresholdSupported()));
        var collectors = ManagementFactory.getPlatformMXBeans(com.sun.management.GarbageCollectorMXBean.class);
        for (var c : collectors) System.out.println(c.getName() + " " + List.of(c.getMemoryPoolNames()));
        var full = collectors.get(1);
        MemoryPoolMXBean old = pools.get("Tenured Gen");

        BlockingQueue<GarbageCollectionNotificationInfo> collections = new LinkedBlockingQueue<>();
        ((NotificationEmitter) full).addNotificationListener((n, unused) -> {
            var info = GarbageCollectionNotificationInfo.from((CompositeData) n.getUserData());
            if (info.getGcCause().equals("System.gc()")) collections.add(info);
        }, null, null);
        Set<String> alarms = new ConcurrentSkipListSet<>();
        ((NotificationEmitter) memory).addNotificationListener(
            (n, unused) -> alarms.add(n.getType() + " " + MemoryNotificationInfo.from((CompositeData) n.getUserData()).getPoolName()), null, null);
        old.setUsageThreshold(15 * MB);
        old.setCollectionUsageThreshold(15 * MB);

        long count = full.getCollectionCount();
        kept = new byte[20 * MB];
        memory.gc();
        var heard = collections.take();
        System.out.println(heard.getGcName() + ": " + heard.getGcAction() + " " + (heard.getGcInfo().getId() > count));
        while (alarms.size() < 2) Thread.sleep(1);
        System.out.println(alarms + " " + old.isUsageThresholdExceeded() + " " + old.getUsageThresholdCount());
        System.out.println("held " + (memory.getHeapMemoryUsage().getUsed() > 20 * MB) + " " + (old.getCollectionUsage().getUsed() > 20 * MB));

        kept = null;
        memory.gc();
        GcInfo last = collections.take().getGcInfo();
        long freed = last.getMemoryUsageBeforeGc().get("Tenured Gen").getUsed() - last.getMemoryUsageAfterGc().get("Tenured Gen").getUsed();
        System.out.println("freed " + (freed > 15 * MB) + " " + (full.getLastGcInfo().getId() >= last.getId()) + " " + old.isUsageThresholdExceeded());
        System.out.println("peak " + (old.getPeakUsage().getUsed() > 20 * MB));
        old.resetPeakUsage();
        System.out.println("peak " + (old.getPeakUsage().getUsed() > 20 * MB));
        System.out.println("max " + (memory.getHeapMemoryUsage().getMax() == Runtime.getRuntime().maxMemory()) + " " + (memory.getNonHeapMemoryUsage().getUsed() > 0));

        BufferPoolMXBean direct = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream().filter(b -> b.getName().equals("direct")).findAny().get();
        long used = direct.getMemoryUsed();
        kept = ByteBuffer.allocateDirect(12345);
        System.out.println("direct " + (direct.getMemoryUsed() - used) + " verbose " + memory.isVerbose());
    }
}
