import java.io.IOException;
import java.lang.module.ResolvedModule;

/** Links every nth class of the JDK's image, and prints the failures and a count. */
public class LinkImage {
    public static void main(String[] args) throws IOException {
        int stride = Integer.parseInt(args[0]), count = 0, linked = 0;
        for (ResolvedModule resolved : ModuleLayer.boot().configuration().modules().stream().sorted((a, b) -> a.name().compareTo(b.name())).toList()) {
            Module module = ModuleLayer.boot().findModule(resolved.name()).get();
            try (var reader = resolved.reference().open()) {
                for (String file : reader.list().sorted().toList()) {
                    if (!file.endsWith(".class") || file.contains("-") || count++ % stride != 0) continue;
                    try {
                        Class.forName(module, file.substring(0, file.length() - ".class".length()).replace('/', '.')).getConstructors();
                        linked++;
                    } catch (LinkageError e) {
                        System.out.println(file + " " + e);
                    }
                }
            }
        }
        System.out.println(linked + " linked");
    }
}
