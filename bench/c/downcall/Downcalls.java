import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;

/** Makes a million downcalls, so a millisecond for a round is a nanosecond for a call. */
public class Downcalls {
    static {
        System.loadLibrary("calls");
    }

    static final MethodHandle ADD = Linker.nativeLinker()
        .downcallHandle(SymbolLookup.loaderLookup().findOrThrow("add"), FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT));

    public static void main(String[] args) throws Throwable {
        int sum = 0;
        for (int i = 0; i < 1_000_000; i++) {
            sum = (int) ADD.invokeExact(sum, i);
        }
        System.out.println(sum);
    }
}
