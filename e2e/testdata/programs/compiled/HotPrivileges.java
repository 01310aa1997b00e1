// releases: 17 21
// flags: -Xbatch
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.security.PrivilegedExceptionAction;
import javax.security.auth.Subject;

/** The context of the innermost privileged call is found in a frame of compiled code, also after it has moved. */
@SuppressWarnings("removal")
public class HotPrivileges {
    static Subject current() { return Subject.getSubject(AccessController.getContext()); }

    static int nest(int depth, boolean collects) throws Exception {
        Subject subject = new Subject();
        return Subject.doAs(subject, (PrivilegedExceptionAction<Integer>) () -> {
            if (collects) System.gc();
            int right = depth == 0 ? 0 : nest(depth - 1, collects);
            if (current() == subject) right++;
            if (AccessController.doPrivileged((PrivilegedAction<Subject>) HotPrivileges::current) == null) right++;
            return right;
        });
    }

    public static void main(String[] args) throws Exception {
        int right = 0;
        for (int i = 1; i <= 3000; i++) right += nest(2, i % 1000 == 0);
        System.out.println(right + " " + current());
    }
}
