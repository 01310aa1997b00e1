import java.io.File;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.*;
import java.security.*;
import java.time.*;
import java.util.*;
import javax.crypto.Cipher;

/** Needs the JDK's other files, modules that it does not name, and the jars of its manifest. */
public class Worldly {
    public static void main(String[] args) throws Exception {
        System.out.println(Arrays.toString(args) + " " + System.getProperty("stored"));
        System.out.println(Instant.EPOCH.atZone(ZoneId.of("Asia/Kolkata")) + String.format(Locale.GERMANY, " %,.1f", 1234.5));
        System.out.println(Charset.forName("IBM037").encode("A").get() + " " + Cipher.getMaxAllowedKeyLength("AES"));
        System.out.println(KeyPairGenerator.getInstance("EC").generateKeyPair().getPublic().getAlgorithm() + " " + new SecureRandom().getAlgorithm());
        System.out.println(Class.forName("java.sql.Date").getModule());
        for (String name : List.of("/relative.txt", "/absolute.txt")) {
            System.out.println(new String(Worldly.class.getResourceAsStream(name).readAllBytes()));
        }
        Path jar = Path.of(Worldly.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        try (FileSystem zip = FileSystems.newFileSystem(jar); var siblings = Files.list(jar.getParent())) {
            System.out.println(Files.exists(zip.getPath("Worldly.class")) + " " + siblings.map(Path::getFileName).toList());
        }
        File settings = new File(System.getProperty("java.home"), "conf/security");
        System.out.println(settings.isDirectory() + " " + List.of(settings.list()).contains("java.security") + " " + new File(settings, "no").exists());
        System.out.println(Files.size(Path.of(URI.create("jrt:/java.base/java/lang/Object.class"))) > 0);
        System.exit(3);
    }
}
