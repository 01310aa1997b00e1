import com.sun.tools.attach.VirtualMachine;
import java.io.*;
import java.lang.instrument.*;
import java.nio.file.*;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.ProtectionDomain;
import java.util.*;

/** Starts the command that it is given with Target as the main class, and attaches to that. */
public class Attaching {
    public static void main(String[] args) throws Exception {
        List<String> command = new ArrayList<>(List.of(args));
        command.addAll(List.of("-Dcolour=green", "-cp", System.getProperty("java.class.path"), Target.class.getName()));
        Process target = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
        Path socket = Path.of("/tmp/.java_pid" + target.pid());
        try (BufferedReader output = target.inputReader()) {
            System.out.println(output.readLine() + ", listening " + Files.exists(socket));
            Redefining.attempt("attach", () -> use(VirtualMachine.attach("" + target.pid()), socket));
            target.getOutputStream().close();
            output.lines().forEach(System.out::println);
            System.out.println("status " + target.waitFor() + ", listening " + Files.exists(socket));
        } finally {
            target.destroyForcibly();
        }
    }

    static void use(VirtualMachine vm, Path socket) throws Exception {
        System.out.println(PosixFilePermissions.toString(Files.getPosixFilePermissions(socket)));
        System.out.println(vm.getSystemProperties().get("colour") + " " + vm.getAgentProperties().get("sun.java.command"));
        Redefining.attempt("missing", () -> vm.loadAgent("missing.jar"));
        Redefining.attempt("failing", () -> vm.loadAgent("late.jar", "fail"));
        try {
            vm.loadAgentLibrary("absent");
        } catch (com.sun.tools.attach.AgentLoadException e) {
            System.err.println(e.getMessage());
        }
        Redefining.attempt("agent", () -> vm.loadAgent("late.jar", "a=b"));
        vm.detach();
    }

    public static class Target {
        static volatile int rounds;
        static volatile boolean isLoaded;

        public static void agentmain(String options, Instrumentation inst) throws Exception {
            if (options.equals("fail")) throw new IllegalStateException("as asked");
            System.out.println("agentmain " + options + " on " + Thread.currentThread().getName());
            inst.addTransformer(new ClassFileTransformer() {
                @Override public byte[] transform(ClassLoader loader, String name, Class<?> again, ProtectionDomain domain, byte[] bytes) {
                    if ("java/util/Stack".equals(name)) System.out.println("sees Stack");
                    return null;
                }
            });
            inst.redefineClasses(Redefining.edition(FlagA.class, 'B'));
            isLoaded = true;
        }

        /** Its handler keeps closures from inlining it, so the loop's frame waits in a call. */
        static void pause() {
            try {
                if (++rounds > 100_000) Thread.sleep(1);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }

        public static void main(String[] args) throws Exception {
            // The loop is hot, with the flag inlined, before there is any agent.
            Thread spinner = new Thread(() -> {
                while (FlagA.get() == 1) pause();
            });
            spinner.setDaemon(true);
            spinner.start();
            while (rounds < 100_020 && spinner.isAlive()) Thread.sleep(1);
            System.out.println("ready");
            System.in.read();
            new Stack<String>();
            if (isLoaded) spinner.join();
            System.out.println("flag " + FlagA.get());
        }
    }
}
