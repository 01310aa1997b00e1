import java.io.*;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.*;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.*;
import java.util.concurrent.*;

public class ChildProcesses {
    static void show(String what, Callable<Object> result) {
        try {
            System.out.println(what + ": " + result.call());
        } catch (Exception e) {
            System.out.println(what + ": " + e);
        }
    }

    static ProcessBuilder sh(String script) { return new ProcessBuilder("sh", "-c", script); }

    static String text(InputStream in) throws IOException { return new String(in.readAllBytes()).trim().replace('\n', '|'); }

    static String outcome(Process p) throws Exception {
        return "out=" + text(p.getInputStream()) + " err=" + text(p.getErrorStream()) + " status=" + p.waitFor();
    }

    static void run(String what, ProcessBuilder builder) { show(what, () -> outcome(builder.start())); }

    public static void main(String[] args) throws Exception {
        run("streams", sh("echo a; echo b >&2; exit 3"));
        run("merged", sh("echo a; echo b >&2").redirectErrorStream(true));
        run("arguments", new ProcessBuilder("printf", "[%s]", "", "a b", "é", "*"));
        run("signalled", sh("kill -USR1 $$"));
        run("status 255", sh("exit 255"));
        run("inherited", sh("echo straight").inheritIO());
        run("discarded", sh("echo a").redirectOutput(Redirect.DISCARD));
        show("exec", () -> outcome(Runtime.getRuntime().exec("echo $TZ words")));

        run("inherited environment", sh("echo $TZ"));
        ProcessBuilder env = new ProcessBuilder("env");
        env.environment().clear();
        run("empty environment", env);
        env.environment().put("PATH", "/no/such=folder");
        run("the parent's PATH finds the program", env);

        File log = new File("log");
        run("to a file", sh("echo one").redirectOutput(log));
        run("appended", sh("echo two >&2").redirectError(Redirect.appendTo(log)));
        run("from a file", new ProcessBuilder("cat").redirectInput(log));

        File folder = Files.createDirectory(Path.of("folder")).toFile();
        Path script = Files.writeString(Path.of("folder/script"), "echo $0 $1 ${PWD##*/}\n");
        run("not executable", new ProcessBuilder("./script").directory(folder));
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
        run("a script without #!", new ProcessBuilder("./script", "x").directory(folder));
        run("no program", new ProcessBuilder("no-such-program"));
        run("no name", new ProcessBuilder(""));
        run("a folder", new ProcessBuilder("./folder"));
        run("no folder", new ProcessBuilder("true").directory(new File("missing")));
        run("empty folder name", new ProcessBuilder("true").directory(new File("")));
        run("a file as the folder", new ProcessBuilder("true").directory(log));
        run("too long", new ProcessBuilder("true", "x".repeat(200_000)));

        show("pipeline", () -> {
            List<Process> all = ProcessBuilder.startPipeline(
                    List.of(sh("echo b; echo a; echo b"), new ProcessBuilder("sort"), new ProcessBuilder("uniq")));
            return outcome(all.get(2)) + " " + all.get(0).waitFor() + " " + all.get(1).waitFor();
        });
        show("more than a pipe holds", () -> {
            Process p = new ProcessBuilder("wc", "-c").start();
            try (OutputStream in = p.getOutputStream()) { in.write(new byte[300_000]); }
            return outcome(p);
        });

        Process waiting = new ProcessBuilder("cat").start();
        try (var open = new FileInputStream(log)) {
            run("descriptors", sh("ls /proc/$$/fd; true"));
        }
        show("not yet", () -> waiting.waitFor(1, TimeUnit.MILLISECONDS) + " " + waiting.isAlive());
        show("exitValue", waiting::exitValue);
        System.gc(); // while the reaper waits
        Thread.currentThread().interrupt();
        show("interrupted", waiting::waitFor);
        CompletableFuture<Process> exit = waiting.onExit();
        waiting.getOutputStream().close();
        show("onExit", () -> exit.get().exitValue());

        Process polite = new ProcessBuilder("sleep", "60").start(), forced = new ProcessBuilder("sleep", "60").start();
        polite.destroy();
        show("destroyed", () -> polite.waitFor() + " " + forced.destroyForcibly().waitFor());
    }
}
