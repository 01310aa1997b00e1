import java.io.File;
import java.util.Map;

/** Starts java.home/bin/java as build tools do, two levels deep. The child is ended by SIGTERM, and the grandchild halts. */
public class Forks {
    static void work(String who) {
        long end = System.nanoTime() + 50_000_000;
        while (System.nanoTime() < end) Burn.spin(end);
        System.err.println(String.join(" ", who, System.getProperty("java.vm.name"), System.getProperty("java.home"), System.getenv("a.b")));
    }

    static Process fork(Class<?> main) throws Exception {
        String java = new File(System.getProperty("java.home"), "bin/java").getCanonicalPath();
        ProcessBuilder builder = new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), main.getName());
        Map<String, String> environment = builder.environment();
        environment.remove("JAVA_HOME");
        environment.put("a.b", "kept");
        return builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    }

    public static void main(String[] args) throws Exception {
        work("parent");
        Process child = fork(Child.class);
        child.getInputStream().read();
        child.destroy();
        System.out.println("child ended with " + child.waitFor());
    }

    static class Child {
        public static void main(String[] args) throws Exception {
            work("child");
            System.err.println("grandchild ended with " + fork(Grandchild.class).waitFor());
            System.out.println("ready");
            Thread.sleep(Long.MAX_VALUE);
        }
    }

    static class Grandchild {
        public static void main(String[] args) {
            work("grandchild");
            Runtime.getRuntime().halt(9);
        }
    }
}
