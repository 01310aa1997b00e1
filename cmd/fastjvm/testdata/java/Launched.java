import java.lang.instrument.*;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.OptionalDouble;

/** A program that is its own Launcher-Agent-Class. */
public class Launched {
    public static void agentmain(String options, Instrumentation inst) {
        System.out.println("agentmain with '" + options + "'");
        inst.addTransformer(new ClassFileTransformer() {
            @Override public byte[] transform(ClassLoader loader, String name, Class<?> again, ProtectionDomain domain, byte[] bytes) {
                if (!"java/util/OptionalDouble".equals(name)) return null;
                System.out.println("sees ".concat(name));
                bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("OptionalDouble.empty")] = 'o';
                return bytes;
            }
        });
    }

    public static void main(String[] args) {
        System.out.println("main");
        System.out.println(OptionalDouble.empty());
    }
}
