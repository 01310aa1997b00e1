// flags: -Djava.security.manager=allow
// releases: 17 21
import java.security.AccessControlContext;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.security.ProtectionDomain;
import java.util.Arrays;

/** Stack inspection: the domains on the stack, privileged frames and inherited contexts. */
@SuppressWarnings("removal")
public class AccessChecks {
    static class Manager extends SecurityManager {
        String context() { return Arrays.toString(getClassContext()); }
    }

    static String read(String property) {
        try {
            return System.getProperty(property) == null ? "unset" : "allowed";
        } catch (SecurityException e) {
            return e.getMessage();
        }
    }

    public static void main(String[] args) throws Exception {
        Manager manager = new Manager();
        System.out.println(manager.context());
        System.setSecurityManager(manager);
        System.out.println(read("java.version"));
        System.out.println(read("user.home"));
        System.out.println(AccessController.doPrivileged((PrivilegedAction<String>) () -> read("user.home")));

        AccessControlContext nothing = new AccessControlContext(new ProtectionDomain[] {new ProtectionDomain(null, null)});
        System.out.println(AccessController.doPrivileged((PrivilegedAction<String>) () -> read("java.version"), nothing));
        Thread heir = AccessController.doPrivileged(
                (PrivilegedAction<Thread>) () -> new Thread(() -> System.out.println(read("java.version"))), nothing);
        heir.start();
        heir.join();
    }
}
