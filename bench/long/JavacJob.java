import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Javac compiles packages of classes that are made from Service.template and call one another. */
public class JavacJob {
    static final int ROUNDS = 10;
    static final long EXPECTED = -6889873342218612023L;

    static final int FILES = 10;
    static final String[] OPERATORS = {"+", "-", "*", "^", "&", "|"};
    static final List<String> OPTIONS = List.of("-proc:none", "-g", "-Xlint:all");

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        Job job = new Job(args, ROUNDS);
        Random random = new Random(11);
        String template = Job.resource("Service.template");
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            for (int round = 0; round < job.rounds; round++) {
                List<JavaFileObject> sources = new ArrayList<>();
                for (int i = 0; i < FILES; i++) {
                    sources.add(source("Service" + i, template, random));
                }
                Map<String, ByteArrayOutputStream> classes = new TreeMap<>();
                boolean compiled = compiler.getTask(null, Javac.writingTo(classes, files), null, OPTIONS, null, sources).call();
                Check.that(compiled, "the sources compile");
                // The bytes differ between releases of the compiler, but what they compute does not.
                ClassLoader loader = loaderOf(classes);
                for (int i = 0; i < FILES; i++) {
                    job.add((int) loader.loadClass("shop.Service" + i).getMethod("score", int.class, int.class).invoke(null, round, i));
                }
            }
        }
        job.finish(EXPECTED);
    }

    static JavaFileObject source(String name, String template, Random random) {
        String text = template.replace("$NAME", name)
                .replace("$OTHER", "Service" + random.nextInt(FILES))
                .replace("$STATEMENTS", statements(random, 3));
        return new SimpleJavaFileObject(URI.create("memory:/shop/" + name + ".java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return text;
            }
        };
    }

    static String statements(Random random, int depth) {
        StringBuilder code = new StringBuilder();
        for (int n = 2 + random.nextInt(3); n > 0; n--) {
            String value = expression(random, 3);
            code.append(switch (depth == 0 ? 0 : random.nextInt(5)) {
                case 0 -> "a += %s;\n".formatted(value);
                case 1 -> "if (%s > b) {\n%s} else {\nb--;\n}\n".formatted(value, statements(random, depth - 1));
                case 2 -> "for (int i%d : new int[] {a, b}) {\nb ^= i%1$d;\n%s}\n".formatted(depth, statements(random, depth - 1));
                case 3 -> "try {\n%s} finally {\nb += %s;\n}\n".formatted(statements(random, depth - 1), value);
                default -> "b = switch (a & 3) { case 0 -> %s; case 1, 2 -> b + 1; default -> a; };\n".formatted(value);
            });
        }
        return code.toString();
    }

    static String expression(Random random, int depth) {
        if (depth == 0) {
            return random.nextInt(3) == 0 ? Integer.toString(random.nextInt(1000)) : random.nextBoolean() ? "a" : "b";
        }
        String left = expression(random, depth - 1);
        String right = expression(random, random.nextInt(depth));
        int choice = random.nextInt(OPERATORS.length + 1);
        return choice < OPERATORS.length ? "(" + left + OPERATORS[choice] + right + ")" : "Math.max(" + left + ", " + right + ")";
    }

    static ClassLoader loaderOf(Map<String, ByteArrayOutputStream> classes) {
        return new ClassLoader(null) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                if (!classes.containsKey(name)) {
                    throw new ClassNotFoundException(name);
                }
                byte[] bytes = classes.get(name).toByteArray();
                return defineClass(name, bytes, 0, bytes.length);
            }
        };
    }
}
