import java.io.*;
import java.nio.file.*;
import java.time.*;
import java.util.*;

public class ProcessHandles {
    public static void main(String[] args) throws Exception {
        ProcessHandle self = ProcessHandle.current();
        System.out.println("pid " + Path.of("/proc/self").toRealPath().endsWith("" + self.pid()));
        System.out.println("listed " + ProcessHandle.allProcesses().anyMatch(self::equals));
        System.out.println("parent's child " + self.parent().get().children().anyMatch(self::equals));
        System.out.println("absent " + ProcessHandle.of(Integer.MAX_VALUE) + " " + ProcessHandle.of(0) + " " + ProcessHandle.of(-1));

        // The kernel puts the name in brackets, among the other figures.
        Path shell = Files.createSymbolicLink(Path.of("a) 1 (b"), Path.of("/bin/sh")).toAbsolutePath();
        Process child = new ProcessBuilder(shell.toString(), "-c", "sleep 60 & echo $!; wait $!", "é").start();
        long pid = Long.parseLong(new BufferedReader(new InputStreamReader(child.getInputStream())).readLine());
        ProcessHandle grandchild = ProcessHandle.of(pid).get();

        ProcessHandle.Info info = child.info();
        System.out.println("command " + info.command().get().equals(shell.toRealPath().toString()));
        System.out.println("arguments " + Arrays.toString(info.arguments().get()));
        System.out.println("user " + info.user().equals(self.info().user()));
        Instant started = info.startInstant().get();
        System.out.println("started " + !started.isBefore(self.info().startInstant().get()) + " " + !started.isAfter(Instant.now()));
        System.out.println("cpu " + !info.totalCpuDuration().get().isNegative());

        System.out.println("children " + self.children().toList().equals(List.of(child.toHandle())));
        System.out.println("descendants " + new HashSet<>(self.descendants().toList()).equals(Set.of(child.toHandle(), grandchild)));
        System.out.println("parents " + grandchild.parent().get().parent().get().equals(self));

        var exit = child.toHandle().onExit();
        var grandchildExit = grandchild.onExit();
        System.out.println("destroy " + grandchild.destroy() + " " + child.waitFor());
        System.out.println("ended " + exit.get().isAlive() + " " + grandchildExit.get().isAlive());
        System.out.println("again " + grandchild.destroy() + " " + grandchild.parent() + " " + grandchild.info());
    }
}
