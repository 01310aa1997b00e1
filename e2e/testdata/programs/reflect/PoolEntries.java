// javac: --add-exports java.base/jdk.internal.reflect=ALL-UNNAMED --add-exports java.base/jdk.internal.access=ALL-UNNAMED
import java.lang.invoke.*;
import java.lang.reflect.Field;
import java.util.*;
import jdk.internal.access.SharedSecrets;
import jdk.internal.reflect.ConstantPool;
import sun.misc.Unsafe;

/** The view of a constant pool that the annotation parser and some libraries use. */
public class PoolEntries {
    static class Sample {
        long big = 1L << 40;
        String use(List<String> list) { list.add("text"); return Arrays.toString(new double[] {100_000, 1.5f * big, 70_000 + list.size()}); }
    }

    static void export(String name) throws Throwable {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe"), trusted = MethodHandles.Lookup.class.getDeclaredField("IMPL_LOOKUP");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);
        MethodHandles.lookup(); // initialises the field
        MethodHandles.Lookup lookup = (MethodHandles.Lookup) unsafe.getObject(unsafe.staticFieldBase(trusted), unsafe.staticFieldOffset(trusted));
        lookup.findVirtual(Module.class, "implAddExports", MethodType.methodType(void.class, String.class)).invoke(Object.class.getModule(), name);
    }

    public static void main(String[] args) throws Throwable {
        export("jdk.internal.access");
        export("jdk.internal.reflect");
        new Sample().use(new ArrayList<>());
        ConstantPool pool = SharedSecrets.getJavaLangAccess().getConstantPool(Sample.class);
        Set<String> entries = new TreeSet<>();
        for (int i = 1; i < pool.getSize(); i++) {
            entries.add(pool.getTagAt(i) + " " + switch (pool.getTagAt(i)) {
                case CLASS -> pool.getClassAt(i) + " " + pool.getClassAtIfLoaded(i);
                case FIELDREF -> pool.getFieldAt(i) + " " + pool.getFieldAtIfLoaded(i).getName() + " " + pool.getClassAt(pool.getClassRefIndexAt(i));
                case METHODREF, INTERFACEMETHODREF -> pool.getMethodAt(i) + " " + pool.getMethodAtIfLoaded(i).getName()
                    + List.of(pool.getMemberRefInfoAt(i)) + List.of(pool.getNameAndTypeRefInfoAt(pool.getNameAndTypeRefIndexAt(i)));
                case INTEGER -> pool.getIntAt(i);
                case LONG -> pool.getLongAt(i);
                case FLOAT -> pool.getFloatAt(i);
                case DOUBLE -> pool.getDoubleAt(i);
                case STRING -> pool.getStringAt(i);
                case UTF8 -> pool.getUTF8At(i).equals("text");
                default -> "";
            });
        }
        entries.forEach(System.out::println);
        for (int index : new int[] {0, 1, pool.getSize()}) {
            try {
                pool.getIntAt(index);
            } catch (IllegalArgumentException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
