import java.io.IOException;
import java.util.*;
import java.util.zip.*;

/**
 * Links every nth class of each jar, in a new loader that sees only that jar and the JDK, and prints
 * the outcome and what had to be loaded. The arguments are n and the jars.
 */
public class LinkJars extends ClassLoader {
    final ZipFile jar;
    final Set<String> asked = new TreeSet<>();

    LinkJars(ZipFile jar) {
        super(getPlatformClassLoader());
        this.jar = jar;
    }

    @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
        asked.add(name);
        ZipEntry entry = jar.getEntry(name.replace('.', '/') + ".class");
        if (entry == null) throw new ClassNotFoundException(name);
        try (var in = jar.getInputStream(entry)) {
            byte[] bytes = in.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    String link(String name) {
        try {
            loadClass(name).getConstructors(); // links, and does not initialise
            return "links " + asked;
        } catch (ClassNotFoundException | LinkageError | SecurityException e) {
            return e.getClass().getName();
        }
    }

    public static void main(String[] args) throws IOException {
        int stride = Integer.parseInt(args[0]), count = 0;
        for (String path : List.of(args).subList(1, args.length)) {
            try (ZipFile jar = new ZipFile(path)) {
                StringBuilder out = new StringBuilder();
                for (ZipEntry entry : Collections.list(jar.entries())) {
                    String name = entry.getName();
                    if (name.endsWith(".class") && !name.contains("-") && count++ % stride == 0) {
                        name = name.substring(0, name.length() - ".class".length()).replace('/', '.');
                        out.append(path + " " + name + " " + new LinkJars(jar).link(name) + "\n");
                    }
                }
                System.out.print(out);
            }
        }
    }
}
