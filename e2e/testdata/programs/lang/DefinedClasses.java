import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup.ClassOption;
import java.nio.ByteBuffer;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.concurrent.Callable;

/** Each way to define a class, and what loaders and modules then say of it. */
public class DefinedClasses {
    static class Loader extends ClassLoader {
        final ProtectionDomain domain = new ProtectionDomain(null, null);

        Class<?> fromArray(String name, byte[] bytes, int offset, int length) { return defineClass(name, bytes, offset, length, domain); }

        Class<?> fromBuffer(ByteBuffer bytes) { return defineClass(null, bytes, domain); }

        Class<?> loaded(String name) { return findLoadedClass(name); }
    }

    static void show(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (Throwable e) {
            System.out.println(e.getClass());
        }
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes = DefinedClasses.class.getResourceAsStream("DefinedSample.class").readAllBytes();
        Loader first = new Loader(), second = new Loader();
        show(() -> first.loaded("DefinedSample"));
        show(() -> first.fromArray("Other", bytes, 0, bytes.length));
        show(() -> first.fromArray(null, bytes, 1, bytes.length));
        show(() -> first.fromArray(null, bytes, 0, -1));
        show(() -> first.fromArray(null, null, 0, 0));
        show(() -> first.fromArray(null, bytes, 0, bytes.length / 2));
        show(() -> first.fromArray("DefinedSample", bytes, 0, bytes.length).getProtectionDomain() == first.domain);
        show(() -> first.loaded("DefinedSample").getModule() == first.getUnnamedModule());
        show(() -> first.fromArray(null, bytes, 0, bytes.length));

        ByteBuffer direct = ByteBuffer.allocateDirect(bytes.length + 3).position(3).put(bytes).position(3);
        Class<?> buffered = second.fromBuffer(direct);
        direct.clear().put(new byte[bytes.length + 3]);
        second.setClassAssertionStatus("DefinedSample", true);
        show(() -> Class.forName(buffered.getName(), true, second) == buffered);

        Class<?> hidden = MethodHandles.lookup().defineHiddenClass(bytes, true, ClassOption.NESTMATE).lookupClass();
        show(() -> hidden.isHidden() + " " + hidden.getName().startsWith("DefinedSample/0x") + " " + hidden.getNestHost());
        show(() -> Class.forName(hidden.getName()));
        show(() -> MethodHandles.lookup().defineHiddenClass(bytes, false).lookupClass().getNestHost().isHidden());

        show(() -> Class.forName("java.sql.Date").getModule() + " " + Class.forName("java.sql.Date").getClassLoader().getName());
        show(() -> Class.forName("java.sql.Date", false, null));
        show(() -> Class.forName("java.util.logging.Level", false, null).getModule());
        show(() -> int[].class.getModule() + " " + String.class.getPackage());
        show(() -> Arrays.stream(Package.getPackages()).anyMatch(p -> p.getName().equals("java.util")));
        show(() -> System.mapLibraryName("absent"));
        show(() -> { System.loadLibrary("absent"); return "loaded"; });
    }
}

class DefinedSample {
    static {
        System.out.println("initialised, assertions " + DefinedSample.class.desiredAssertionStatus());
    }
}
