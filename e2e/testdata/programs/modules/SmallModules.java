// flags: -Djava.util.prefs.userRoot=.
import com.sun.security.auth.module.UnixSystem;
import java.nio.file.*;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.prefs.Preferences;

public class SmallModules {
    static class Happening extends jdk.jfr.Event {}

    public static void main(String[] args) throws Exception {
        Preferences node = Preferences.userRoot().node("tool");
        node.putInt("width", 80);
        node.flush();
        Path root = Path.of(".java/.userPrefs");
        System.out.println(Files.readString(root.resolve("tool/prefs.xml")).contains("key=\"width\" value=\"80\"")
            + " " + PosixFilePermissions.toString(Files.getPosixFilePermissions(root)));

        System.out.println("uid " + (new UnixSystem().getUid() == (Integer) Files.getAttribute(root, "unix:uid")));

        Happening event = new Happening();
        event.begin();
        event.commit();
        System.out.println("recorded " + event.isEnabled());
    }
}
