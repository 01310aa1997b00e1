import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** Code compiled against each class Was_X runs against Now_X in its place. Errors come only when an instruction runs. */
public class Linkage {
    static final class Swapping extends ClassLoader {
        Swapping() { super("swapping", null); }

        @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
            try (InputStream in = Linkage.class.getResourceAsStream(name.replace("Was_", "Now_") + ".class")) {
                if (in == null) throw new ClassNotFoundException(name);
                byte[] bytes = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1).replace("Now_", "Was_")
                    .replace("Ring2", "Ring1").getBytes(StandardCharsets.ISO_8859_1);
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        var constructor = new Swapping().loadClass("LinkageUser").getDeclaredConstructor();
        constructor.setAccessible(true);
        ((Runnable) constructor.newInstance()).run();
    }
}

class LinkageUser implements Runnable {
    static Object sink;

    static String attempt(int which) {
        try {
            switch (which) {
                case 0 -> sink = new Was_Members().goneField;
                case 1 -> new Was_Members().goneMethod(1, "");
                case 2 -> sink = new Was_Members(1);
                case 3 -> sink = new Was_Members().toStatic;
                case 4 -> sink = Was_Members.toInstance;
                case 5 -> new Was_Members().toStatic();
                case 6 -> Was_Members.toInstance();
                case 7 -> sink = new Was_Members().toPrivate;
                case 8 -> new Was_Members().toPrivate();
                case 9 -> new Was_Members().toFinal = 1;
                case 10 -> Was_Members.toConstant = 1;
                case 11 -> sink = new Was_Gone();
                case 12 -> sink = new Was_Gone[0];
                case 13 -> sink = Was_Gone.class;
                case 14 -> sink = (Object) "" instanceof Was_Gone;
                case 15 -> { sink = null; sink = (Was_Gone) sink; sink = sink instanceof Was_Gone; }
                case 16 -> sink = new Was_Concrete();
                case 17 -> ((Was_Class) null).run();
                case 18 -> ((Was_Interface) null).run();
                case 19 -> { Was_Task task = new Was_Dropout(); task.run(); }
                case 20 -> { Was_Task task = new Was_Idle(); task.run(); }
                case 21 -> sink = new Was_Heir();
                case 22 -> sink = new Was_Ring1();
                case 23 -> ((Was_Members) null).goneMethod(1, "");
                case 24 -> new Was_Both().side();
                case 25 -> { Was_Base base = new Was_Derived(); base.run(); }
                case 26 -> new Was_Caller().run();
                case 27 -> sink = new Was_Gone[1][1];
                case 28 -> sink = new Was_Gone[1][];
                case 29 -> Was_Signed.class.getDeclaredMethods();
                case 30 -> {
                    try {
                        sink = Was_Gone[][][].class;
                    } catch (NoClassDefFoundError e) {
                        return e + " from " + e.getCause();
                    }
                }
                default -> { return null; }
            }
            return "no error";
        } catch (LinkageError | NullPointerException e) {
            return e.toString().replaceAll(" @\\p{XDigit}+", "");
        }
    }

    @Override public void run() {
        String first;
        for (int which = 0; (first = attempt(which)) != null; which++) {
            System.out.println(which + ": " + first + (first.equals(attempt(which)) ? "" : " (not again)"));
        }
    }
}

class Was_Members {
    int goneField, toStatic, toPrivate, toFinal;
    static int toInstance, toConstant;
    Was_Members() {}
    Was_Members(int gone) {}
    void goneMethod(int a, String b) {}
    void toStatic() {}
    static void toInstance() {}
    void toPrivate() {}
}

class Now_Members {
    static int toStatic;
    static final int toConstant = 0;
    int toInstance;
    private int toPrivate;
    final int toFinal = 0;
    static void toStatic() {}
    void toInstance() {}
    private void toPrivate() {}
}

class Was_Gone {}

class Was_Signed {}
class Now_Signed { void take(Was_Gone[] all) {} }

class Was_Concrete {}
abstract class Now_Concrete {}

class Was_Class { void run() {} }
interface Now_Class { void run(); }

interface Was_Interface { void run(); }
class Now_Interface { public void run() {} }

interface Was_Task { default void run() {} }
interface Now_Task { void run(); }
class Was_Dropout implements Was_Task { public void run() {} }
class Now_Dropout { public void run() {} }
class Was_Idle implements Was_Task {}
class Now_Idle implements Was_Task {}

class Was_Heir {}
class Now_Heir extends Was_Ancestor {}
class Was_Ancestor {}
final class Now_Ancestor {}

class Was_Ring1 {}
class Now_Ring1 extends Now_Ring2 {}
class Now_Ring2 {}

interface Was_Left { default void side() {} }
interface Now_Left { default void side() {} }
interface Was_Right {}
interface Now_Right { default void side() {} }
class Was_Both implements Was_Left {}
class Now_Both implements Was_Left, Was_Right {}

class Was_Base { void run() {} }
abstract class Now_Base { abstract void run(); }
class Was_Derived extends Was_Base {}
class Now_Derived extends Was_Base {}
class Was_Caller { void run() {} }
class Now_Caller extends Was_Base { @Override void run() { super.run(); } }
