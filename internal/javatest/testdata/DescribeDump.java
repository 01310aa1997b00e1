import java.io.File;
import java.util.*;
import java.util.stream.Collectors;
import org.graalvm.visualvm.lib.jfluid.heap.*;

/** Prints what VisualVM finds of some classes in a heap dump, and then whether the whole dump hangs together. */
public class DescribeDump {
    static Heap heap;

    public static void main(String[] args) throws Exception {
        heap = HeapFactory.createHeap(new File(args[0]));
        List<JavaClass> classes = new ArrayList<>(heap.getJavaClassesByRegExp(args[1]));
        classes.sort(Comparator.comparing(JavaClass::getName));
        classes.forEach(DescribeDump::describe);
        System.out.println("java.vm.name is " + heap.getSystemProperties().getProperty("java.vm.name"));
        for (GCRoot root : heap.getGCRoots()) {
            if (root instanceof ThreadObjectGCRoot thread && thread.getStackTrace().length > 0
                    && thread.getStackTrace()[0].getClassName().equals("java.lang.OutOfMemoryError")) {
                System.out.println("out of memory in " + show(thread.getInstance().getValueOfField("name")));
            }
        }
        checkAll();
    }

    static void describe(JavaClass c) {
        String loader = c.getClassLoader() == null ? "null" : c.getClassLoader().getJavaClass().getName().replaceAll(".*[$.]", "");
        System.out.printf("%s extends %s, of %s: %d%n", c.getName(), c.getSuperClass().getName(), loader, c.getInstancesCount());
        print("  static ", c.getStaticFieldValues());
        if (c.getInstancesCount() == 1) {
            print("  ", c.getInstances().get(0).getFieldValues());
        }
        Map<String, Integer> holders = new TreeMap<>();
        for (Instance instance : c.getInstances()) {
            Set<String> own = heap.getGCRoots(instance).stream().map(DescribeDump::describe).collect(Collectors.toSet());
            (own.isEmpty() ? Set.of(holder(instance)) : own).forEach(holder -> holders.merge(holder, 1, Integer::sum));
        }
        holders.forEach((holder, count) -> System.out.println("  " + count + " held by " + holder));
    }

    static void print(String prefix, List<FieldValue> values) {
        for (FieldValue value : values) {
            String name = value.getField().getName(), declarer = value.getField().getDeclaringClass().getName();
            if (!name.startsWith("<") && !declarer.startsWith("java.")) {
                String text = value instanceof ObjectFieldValue object ? show(object.getInstance()) : value.getValue();
                System.out.println(prefix + name + " = " + text);
            }
        }
    }

    static String holder(Instance instance) {
        Instance holder = instance.getNearestGCRootPointer();
        return holder == null ? "nothing" : name(holder);
    }

    static String describe(GCRoot root) {
        if (!(root instanceof JavaFrameGCRoot local)) {
            return root.getKind();
        }
        StackTraceElement frame = local.getThreadGCRoot().getStackTrace()[local.getFrameNumber()];
        String thread = show(local.getThreadGCRoot().getInstance().getValueOfField("name"));
        return frame.getMethodName() + "(" + frame.getFileName() + ":" + frame.getLineNumber() + ") in " + thread;
    }

    static String name(Instance instance) {
        JavaClass mirrored = heap.getJavaClassByID(instance.getInstanceId());
        return mirrored != null ? "class " + mirrored.getName() : instance.getJavaClass().getName();
    }

    /** An array is shown by its length and its ends. */
    static String show(Object value) {
        if (value instanceof PrimitiveArrayInstance array) {
            List<String> all = array.getValues();
            return name(array) + array.getLength() + (all.isEmpty() ? "" : " " + all.get(0) + " to " + all.get(all.size() - 1));
        }
        if (value instanceof ObjectArrayInstance array) {
            List<Instance> all = array.getValues();
            return name(array) + array.getLength() + (all.isEmpty() ? "" : " " + show(all.get(0)) + " to " + show(all.get(all.size() - 1)));
        }
        if (!(value instanceof Instance instance)) {
            return "null";
        }
        if (!name(instance).equals("java.lang.String")) {
            return name(instance);
        }
        List<String> bytes = ((PrimitiveArrayInstance) instance.getValueOfField("value")).getValues();
        return bytes.stream().map(b -> "" + (char) Byte.parseByte(b)).collect(Collectors.joining("", "\"", "\""));
    }

    static void checkAll() {
        int dangling = 0;
        boolean hasGarbage = false;
        for (JavaClass c : heap.getAllClasses()) {
            dangling += countDangling(c.getStaticFieldValues());
        }
        for (Iterator<Instance> all = heap.getAllInstancesIterator(); all.hasNext(); ) {
            Instance instance = all.next();
            dangling += countDangling(instance.getFieldValues());
            hasGarbage = hasGarbage || !isReachable(instance, new HashSet<>());
        }
        for (GCRoot root : heap.getGCRoots()) {
            dangling += root.getInstance() == null ? 1 : 0;
        }
        System.out.println(dangling + " references lead nowhere");
        System.out.println(hasGarbage ? "some garbage" : "no garbage");
    }

    static long countDangling(List<FieldValue> values) {
        return values.stream().filter(v -> v instanceof ObjectFieldValue o && o.getInstance() == null && !o.getValue().equals("0")).count();
    }

    /** VisualVM's paths to the roots go through no soft reference, but these do. */
    static boolean isReachable(Instance instance, Set<Instance> seen) {
        return instance.getNearestGCRootPointer() != null || seen.add(instance)
                && instance.getReferences().stream().anyMatch(reference -> isReachable(reference.getDefiningInstance(), seen));
    }
}
