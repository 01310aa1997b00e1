import java.io.Serializable;
import java.util.function.*;

/** One call site of each kind that is linked directly. */
public record Sites(int count, String name) {
    static String run() {
        Sites sites = new Sites(2, "two");
        Supplier<Sites> capturing = () -> sites;
        ToIntFunction<Sites> serializable = (ToIntFunction<Sites> & Serializable) Sites::hashCode;
        return capturing.get() + " " + serializable.applyAsInt(sites) + " " + sites.equals(new Sites(2, "two"));
    }
}
