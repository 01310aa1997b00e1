import java.nio.file.*;

/** The file store of a relative path is that of the file that it leads to. */
public class RelativeStores {
    public static void main(String[] args) throws Exception {
        Files.createDirectory(Path.of("folder"));
        Files.createSymbolicLink(Path.of("link"), Path.of("/proc/self"));
        FileStore here = Files.getFileStore(Path.of("").toAbsolutePath());
        for (String name : new String[] {".", "", "folder", "folder/..", "link", "link/.."}) {
            FileStore store = Files.getFileStore(Path.of(name));
            System.out.println("'" + name + "': " + (store.equals(here) ? "here" : store.type()));
        }
    }
}
