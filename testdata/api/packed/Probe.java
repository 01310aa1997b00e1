package packed;

/** Prints what its jar's manifest has brought about. */
public class Probe {
    public static void main(String[] args) {
        Package own = Probe.class.getPackage();
        boolean isOpened = Object.class.getModule().isOpen("java.lang", Probe.class.getModule());
        System.out.println(own.getImplementationVersion() + " " + own.isSealed() + " " + isOpened);
    }
}
