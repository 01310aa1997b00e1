import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardWatchEventKinds.*;

import java.nio.file.*;
import java.nio.file.attribute.*;
import java.time.Instant;
import java.util.*;

/** java.nio.file: entries, links, attributes, file stores and the watch service. */
public class NioFiles {
    static void run() throws Exception {
        Path file = dir.resolve("file"), sub = dir.resolve("a/b"), link = dir.resolve("link"), missing = dir.resolve("missing");
        Files.writeString(file, "line\n".repeat(300_000));
        Files.createDirectories(sub);
        show("exists", () -> Files.exists(file) + " " + Files.notExists(missing) + " " + Files.isDirectory(sub) + " " + Files.isRegularFile(sub)
                + " " + Files.isReadable(file) + " " + Files.isExecutable(file) + " " + Files.size(file));
        show("missing", () -> Files.readAllBytes(missing));
        show("again", () -> Files.createFile(file));
        show("not empty", () -> { Files.delete(sub.getParent()); return null; });
        show("not a directory", () -> Files.newDirectoryStream(file));
        show("below a file", () -> Files.readAllBytes(file.resolve("x")));
        show("read a directory", () -> Files.readAllBytes(sub));

        Files.createSymbolicLink(link, Path.of("file"));
        Path hard = Files.createLink(dir.resolve("hard"), file), loop = Files.createSymbolicLink(dir.resolve("loop"), Path.of("loop"));
        show("links", () -> Files.readSymbolicLink(link) + " " + link.toRealPath() + " " + Files.isSameFile(hard, link) + " " + Files.getAttribute(file, "unix:nlink"));
        show("no link", () -> Files.readSymbolicLink(file));
        show("loop", () -> loop.toRealPath());
        show("real missing", () -> missing.toRealPath());
        show("real below a file", () -> file.resolve("x").toRealPath());

        FileTime time = FileTime.from(Instant.parse("2001-02-03T04:05:06.123456789Z"));
        Files.setLastModifiedTime(file, time);
        Files.getFileAttributeView(link, BasicFileAttributeView.class, NOFOLLOW_LINKS).setTimes(FileTime.fromMillis(1500), null, null);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-----"));
        show("times", () -> Files.getLastModifiedTime(link) + " " + Files.getLastModifiedTime(link, NOFOLLOW_LINKS));
        show("created", () -> Files.readAttributes(sub, BasicFileAttributes.class).creationTime().compareTo(time) > 0);
        UserPrincipalLookupService accounts = dir.getFileSystem().getUserPrincipalLookupService();
        show("owner", () -> Files.getOwner(Files.setOwner(file, Files.getOwner(dir))).equals(Files.getOwner(dir)));
        show("accounts", () -> Files.getOwner(Path.of("/")).equals(accounts.lookupPrincipalByName("root"))
                + " " + Files.readAttributes(Path.of("/"), PosixFileAttributes.class).group().equals(accounts.lookupPrincipalByGroupName("root")));
        show("no account", () -> accounts.lookupPrincipalByName("no such user"));
        show("store", () -> Files.getFileStore(file).getTotalSpace() == file.toFile().getTotalSpace());
        show("proc", () -> Files.getFileStore(Path.of("/proc/self")).type());
        show("extended", () -> {
            if (!Files.getFileStore(file).supportsFileAttributeView("user")) return true;
            Files.setAttribute(file, "user:note", "abc".getBytes());
            UserDefinedFileAttributeView view = Files.getFileAttributeView(file, UserDefinedFileAttributeView.class);
            boolean stored = view.list().contains("note") && new String((byte[]) Files.getAttribute(file, "user:note")).equals("abc");
            view.delete("note");
            return stored && !view.list().contains("note");
        });

        Path copy = Files.copy(file, sub.resolve("copy"), StandardCopyOption.COPY_ATTRIBUTES);
        show("copy", () -> Files.mismatch(file, copy) + " " + PosixFilePermissions.toString(Files.getPosixFilePermissions(copy))
                + " " + Files.getLastModifiedTime(copy).toMillis());
        show("copy sizeless", () -> Files.size(Files.copy(Path.of("/proc/self/status"), sub.resolve("status"))) > 0);
        show("move", () -> Files.move(copy, sub.resolve("moved"), StandardCopyOption.ATOMIC_MOVE));
        try (var stream = (SecureDirectoryStream<Path>) Files.newDirectoryStream(sub)) {
            stream.move(Path.of("moved"), stream, Path.of("renamed"));
            stream.deleteFile(Path.of("status"));
            show("relative", () -> stream.getFileAttributeView(Path.of("renamed"), BasicFileAttributeView.class).readAttributes().size());
        }
        try (var all = Files.walk(dir)) {
            show("walk", () -> all.map(dir::relativize).sorted().toList());
        }

        WatchService watcher = dir.getFileSystem().newWatchService();
        WatchKey key = sub.register(watcher, ENTRY_CREATE, ENTRY_DELETE);
        Files.delete(Files.createFile(sub.resolve("watched")));
        for (int seen = 0; seen < 2; key.reset()) {
            for (WatchEvent<?> event : watcher.take().pollEvents()) {
                System.out.println(event.kind() + " " + event.context());
                seen++;
            }
        }
        System.gc();
        key.cancel();
        watcher.close();
        show("closed watcher", () -> watcher.take());
    }

    interface Action { Object run() throws Throwable; }

    static void show(String label, Action action) {
        String outcome;
        try {
            outcome = String.valueOf(action.run());
        } catch (Throwable e) {
            outcome = e.toString();
        }
        System.out.println(label + ": " + outcome.replace(dir.toString(), "DIR"));
    }

    static Path dir;

    public static void main(String[] args) throws Exception {
        dir = Files.createTempDirectory("io").toRealPath();
        try {
            run();
        } finally {
            delete(dir.toFile());
        }
    }

    static void delete(java.io.File file) {
        if (!Files.isSymbolicLink(file.toPath()) && file.isDirectory()) {
            for (java.io.File child : file.listFiles()) delete(child);
        }
        file.delete();
    }
}
