import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;

/** Calls made through reflection, proxies and method handles. */
public class ReflectiveCalls {
    public interface Meter {
        int record(int amount);
    }

    public static class Gauge implements Meter {
        public int level;
        public String unit = "litre";

        @Override
        public int record(int amount) {
            level = (level + amount) % 1000;
            return level;
        }
    }

    static long reflection(int count) throws ReflectiveOperationException {
        Constructor<Gauge> constructor = Gauge.class.getConstructor();
        Field[] fields = Gauge.class.getFields();
        long sum = 0;
        for (int i = 0; i < count; i++) {
            Object gauge = constructor.newInstance();
            sum += (Integer) gauge.getClass().getMethod("record", int.class).invoke(gauge, i);
            for (Field field : fields) {
                sum += field.get(gauge).hashCode() + field.getName().length();
            }
        }
        return sum;
    }

    static long proxies(int count) {
        Gauge target = new Gauge();
        InvocationHandler handler = (proxy, method, arguments) ->
                method.getName().startsWith("rec") ? method.invoke(target, arguments) : null;
        Meter meter = (Meter) Proxy.newProxyInstance(
                Meter.class.getClassLoader(), new Class<?>[] {Meter.class}, handler);
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += meter.record(i);
        }
        return sum;
    }

    static long handles(int count) throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandle record = lookup.findVirtual(Gauge.class, "record", MethodType.methodType(int.class, int.class));
        VarHandle level = lookup.findVarHandle(Gauge.class, "level", int.class);
        Gauge gauge = new Gauge();
        MethodHandle bound = record.bindTo(gauge);
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += (int) record.invokeExact(gauge, i) + (int) bound.invoke(3) + (int) level.get(gauge);
        }
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        System.out.println(reflection(16_000));
        System.out.println(proxies(64_000));
        System.out.println(handles(84_000));
    }
}
