import java.lang.instrument.*;
import java.lang.invoke.MethodHandles;
import java.security.ProtectionDomain;
import java.util.*;
import java.util.jar.JarFile;

/** An agent that may be given several times, and a program that shows what their transformers see. */
public class Transforming {
    static final List<Instrumentation> agents = new ArrayList<>();
    static final Set<String> watched = Set.of("TextA", "Inside", "Appended", "java/util/BitSet", "java/sql/Time");

    public static void premain(String options, Instrumentation inst) {
        System.out.println("premain " + options + " on " + Thread.currentThread().getName() + ": " + inst.isRedefineClassesSupported()
            + " " + inst.isRetransformClassesSupported() + " " + inst.isNativeMethodPrefixSupported());
        if ("fail".equals(options)) throw new IllegalStateException("as asked");
        if ("exit".equals(options)) System.exit(3);
        agents.add(inst);
    }

    /** Puts its letter in place of the first dash of TextA's constant. */
    record Marker(char letter) implements ClassFileTransformer {
        @Override public byte[] transform(Module module, ClassLoader loader, String name, Class<?> again, ProtectionDomain domain, byte[] bytes) {
            if (name == null || !watched.contains(name)) return null;
            System.out.println(new StringBuilder().append(letter).append(" sees ").append(name).append(" in ").append(module.getName())
                .append(" of ").append(loader == null ? null : loader.getName()).append(", again ").append(again)
                .append(", domain ").append(domain != null));
            if (letter == 'x') throw new IllegalStateException("ignored");
            if (letter == 'p') new Inside();
            if (!name.equals("TextA")) return null;
            byte[] copy = bytes.clone();
            copy[new String(bytes, java.nio.charset.StandardCharsets.ISO_8859_1).indexOf("--")] = (byte) letter;
            return copy;
        }
    }

    public static void main(String[] args) throws Exception {
        Instrumentation first = agents.get(0), second = agents.get(1);
        Marker retransformer = new Marker('r');
        first.addTransformer(retransformer, true);
        first.addTransformer(new Marker('x'));
        second.addTransformer(new Marker('p'));
        Redefining.attempt("incapable", () -> second.addTransformer(retransformer, true));
        System.out.println(TextA.get());
        first.retransformClasses(TextA.class);
        System.out.println(TextA.get());
        first.removeTransformer(retransformer);
        first.retransformClasses(TextA.class);
        System.out.println(TextA.get());
        first.addTransformer(retransformer, true);
        first.redefineClasses(Redefining.edition(TextA.class, 'B'));
        System.out.println(TextA.get());
        first.removeTransformer(retransformer);
        first.retransformClasses(TextA.class);
        System.err.println("restored " + TextA.get());

        System.out.println("before the library's");
        new BitSet();
        Class.forName("java.sql.Time");
        Class<?> hidden = MethodHandles.lookup().defineHiddenClass(Redefining.file("TextA"), true).lookupClass();
        System.out.println("modifiable " + first.isModifiableClass(hidden) + " " + first.isModifiableClass(int[].class) + " "
            + first.isModifiableClass(Object.class));

        List<Class<?>> all = List.of(first.getAllLoadedClasses()), own = List.of(first.getInitiatedClasses(Transforming.class.getClassLoader())),
            boot = List.of(first.getInitiatedClasses(null));
        for (Class<?> c : List.of(TextA.class, Object.class, String[].class, int[].class, int.class, hidden)) {
            System.out.println((c == hidden ? "hidden" : c) + " " + all.contains(c) + " " + own.contains(c) + " " + boot.contains(c));
        }
        System.out.println("a long takes " + (first.getObjectSize(new long[101]) - first.getObjectSize(new long[100])));

        first.appendToSystemClassLoaderSearch(new JarFile("system.jar"));
        System.out.println("resource " + (ClassLoader.getSystemResource("system.txt") != null));
        first.appendToBootstrapClassLoaderSearch(new JarFile("boot.jar"));
        System.out.println("loaders " + Class.forName("Appended").getClassLoader() + " " + Class.forName("Listed").getClassLoader());

        Module base = Object.class.getModule(), self = Transforming.class.getModule();
        first.redefineModule(base, Set.of(), Map.of(), Map.of("java.lang", Set.of(self)), Set.of(), Map.of());
        System.out.println("opened " + String.class.getDeclaredField("value").trySetAccessible());
    }
}

class TextA { static String get() { return "first -----"; } }
class TextB { static String get() { return "second -----"; } }
class Inside {}
class Appended {}
class Listed {}
