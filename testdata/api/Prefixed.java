import java.lang.instrument.*;

/** An agent, and a class as its transformer would leave one whose method answer was native. */
public class Prefixed {
    static String given;

    public static void premain(String options, Instrumentation inst) {
        given = options;
        for (String prefix : new String[] {"inner_", "outer_"}) {
            ClassFileTransformer transformer = new ClassFileTransformer() {};
            inst.addTransformer(transformer);
            inst.setNativeMethodPrefix(transformer, prefix);
        }
    }

    public static String answer() { return given + inner_answer(); }

    static String inner_answer() { return " and " + outer_inner_answer(); }

    static native String outer_inner_answer();
}
