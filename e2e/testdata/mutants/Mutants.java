import java.io.DataInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Defines, links, inspects and runs damaged classes, each in a fresh loader.
 *
 * <pre>
 * Mutants SEED COUNT JAR...   changes one byte of COUNT classes, and prints a line for each: change, verdict, behaviour
 * Mutants IN OUT              answers each subject number, length and class file from IN with a line to OUT; -1 ends
 * </pre>
 */
public class Mutants {
    /** Classes that belong together. Only those with a main class are run, since a jar's code could do anything. */
    record Family(String label, String main, Map<String, byte[]> classes) {}

    static class FamilyLoader extends ClassLoader {
        final Map<String, byte[]> classes;
        final String mutantName;
        final byte[] mutant;

        FamilyLoader(Family family, String mutantName, byte[] mutant) {
            super(getPlatformClassLoader());
            this.classes = family.classes();
            this.mutantName = mutantName;
            this.mutant = mutant;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes = name.equals(mutantName) ? mutant : classes.get(name);
            if (bytes == null) return super.loadClass(name, resolve);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }

    public static void main(String[] args) throws Exception {
        if (args.length == 2) {
            serve(new DataInputStream(new FileInputStream(args[0])), new PrintStream(new FileOutputStream(args[1])));
            return;
        }
        List<Family> subjects = new ArrayList<>(), jars = new ArrayList<>();
        for (int version : new int[] {45, 48, 49, 50, 51, 61}) subjects.add(subject("Classic", version));
        subjects.addAll(Collections.nCopies(3, subject("Modern", 61)));
        for (int i = 2; i < args.length; i++) jars.add(jar(args[i]));
        Random random = new Random(Long.parseLong(args[0]));
        for (int i = Integer.parseInt(args[1]); i > 0; i--) {
            Family family = pick(random, random.nextBoolean() ? subjects : jars);
            boolean isMain = family.main() != null && random.nextBoolean();
            String name = isMain ? family.main() : pick(random, List.copyOf(family.classes().keySet()));
            byte[] bytes = family.classes().get(name).clone();
            // Most of a file is the text of its constants, so the rest gets more than its share.
            int from = random.nextBoolean() ? 0 : endOfPool(bytes), at = from + random.nextInt(bytes.length - from);
            switch (random.nextInt(3)) {
                case 0 -> bytes[at] ^= 1 + random.nextInt(255);
                case 1 -> bytes[at] ^= 1 << random.nextInt(8);
                default -> bytes[at] += random.nextBoolean() ? 1 : -1;
            }
            System.out.print(family.label() + " " + name + "[" + at + "]=" + (bytes[at] & 255) + "\t");
            System.out.flush();
            System.out.println(judge(new FamilyLoader(family, name, bytes), family.main()));
        }
    }

    /** The class may be any bytes at all here, so it sees little of the library beyond what the original names. */
    static void serve(DataInputStream in, PrintStream out) throws IOException {
        Family[] families = {subject("Classic", 49), subject("Modern", 61)};
        for (int which; (which = in.readByte()) >= 0; ) {
            Family family = families[which];
            String original = new String(family.classes().get(family.main()), StandardCharsets.ISO_8859_1);
            out.println(judge(new FamilyLoader(family, family.main(), in.readNBytes(in.readInt())) {
                @Override
                protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                    boolean harmless = name.matches("java\\.lang\\.(?!System|Runtime$|Process|Thread).*");
                    if (harmless || classes.containsKey(name) || original.contains(name.replace('.', '/'))) return super.loadClass(name, resolve);
                    throw new ClassNotFoundException(name);
                }
            }, family.main()));
        }
    }

    static String judge(FamilyLoader loader, String main) {
        Class<?> c;
        try {
            c = loader.loadClass(loader.mutantName);
            c.getFields(); // links the class without running any of it
        } catch (Throwable e) {
            return e.getClass().getSimpleName() + "\t" + String.valueOf(e.getMessage()).replaceAll("[^ -~]+", " ");
        }
        return "accepted\t" + inspect(c) + (main == null ? "" : " " + run(loader, main));
    }

    /** Asks for all that the VM reads from attributes only on demand. */
    static String inspect(Class<?> c) {
        return String.join(" ", outcome(() -> c.getModifiers()), outcome(() -> c.getDeclaredClasses().length),
            outcome(() -> c.getSimpleName().hashCode()), outcome(() -> c.getEnclosingMethod() != null),
            outcome(() -> c.getNestMembers().length), outcome(() -> c.isSealed()), outcome(() -> c.getTypeParameters().length),
            outcome(() -> c.isRecord() ? c.getRecordComponents().length : -1), outcome(() -> c.getDeclaredFields().length),
            outcome(() -> c.getDeclaredAnnotations().length), outcome(() -> {
                int sum = 0;
                for (Method m : c.getDeclaredMethods()) {
                    sum += m.getModifiers() + m.getParameters().length + m.getParameterAnnotations().length + m.getExceptionTypes().length;
                }
                return sum;
            }));
    }

    @SuppressWarnings("removal")
    static String run(ClassLoader loader, String main) {
        FutureTask<String> task = new FutureTask<>(() -> outcome(() -> loader.loadClass(main).getMethod("run").invoke(null)));
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        return outcome(() -> {
            try {
                return task.get(1, TimeUnit.SECONDS);
            } catch (TimeoutException e) {
                thread.stop();
                return "endless";
            }
        });
    }

    static String outcome(Callable<Object> action) {
        try {
            return String.valueOf(action.call());
        } catch (Throwable e) {
            return (e instanceof InvocationTargetException ? e.getCause() : e).getClass().getSimpleName();
        }
    }

    static <T> T pick(Random random, List<T> list) { return list.get(random.nextInt(list.size())); }

    /** Reads a class of the class path and its nested classes, marked as of another version. */
    static Family subject(String main, int version) throws IOException {
        Map<String, byte[]> classes = new TreeMap<>();
        for (File file : new File(System.getProperty("java.class.path")).listFiles((folder, name) -> name.startsWith(main))) {
            byte[] bytes = Files.readAllBytes(file.toPath());
            ByteBuffer.wrap(bytes).putShort(4, (short) (version == 45 ? 3 : 0)).putShort(6, (short) version);
            classes.put(file.getName().replace(".class", ""), bytes);
        }
        return new Family("version " + version, main, classes);
    }

    static Family jar(String path) throws IOException {
        Map<String, byte[]> classes = new TreeMap<>();
        try (ZipFile jar = new ZipFile(path)) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                String name = entry.getName();
                if (name.endsWith(".class") && !name.contains("-")) {
                    classes.put(name.substring(0, name.lastIndexOf('.')).replace('/', '.'), jar.getInputStream(entry).readAllBytes());
                }
            }
        }
        return new Family(new File(path).getName(), null, classes);
    }

    static int endOfPool(byte[] bytes) {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int at = 10;
        for (int i = 1; i < file.getChar(8); i++) {
            at += switch (bytes[at]) {
                case 1 -> 3 + file.getChar(at + 1);
                case 5, 6 -> {
                    i++;
                    yield 9;
                }
                case 7, 8, 16 -> 3;
                case 15 -> 4;
                default -> 5;
            };
        }
        return at;
    }
}
