/** FatalError ends the VM without its shutdown hooks. */
public class JniFatal {
    static native void fail();

    public static void main(String[] args) {
        System.loadLibrary("JniFatal");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        fail();
    }
}
