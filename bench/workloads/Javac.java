import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** A large program, most of whose code is cold: javac compiles other workloads. Run it in their folder. */
public class Javac {
    static final List<String> SOURCES = List.of("Trees.java", "Compress.java", "support/Check.java", "support/Prose.java");

    public static void main(String[] args) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        Map<String, ByteArrayOutputStream> classes = new TreeMap<>();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            Iterable<? extends JavaFileObject> sources = files.getJavaFileObjectsFromStrings(SOURCES);
            boolean compiled = compiler.getTask(null, writingTo(classes, files), null, List.of("-proc:none"), null, sources).call();
            Check.that(compiled, "the sources compile");
        }
        // The bytes themselves differ between releases of the compiler.
        for (ByteArrayOutputStream bytes : classes.values()) {
            Check.that(ByteBuffer.wrap(bytes.toByteArray()).getInt() == 0xCAFEBABE, "the output is a class file");
        }
        Check.result(5, classes.size());
    }

    static JavaFileManager writingTo(Map<String, ByteArrayOutputStream> classes, JavaFileManager files) {
        return new ForwardingJavaFileManager<>(files) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location place, String name, JavaFileObject.Kind kind, FileObject source) {
                return new SimpleJavaFileObject(URI.create("memory:/" + name), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return classes.computeIfAbsent(name, key -> new ByteArrayOutputStream());
                    }
                };
            }
        };
    }
}
