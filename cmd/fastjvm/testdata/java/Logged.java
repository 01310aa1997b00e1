import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;

/** Gives the log something to say. */
public class Logged extends ClassLoader {
    static class Loud {}

    static class Quiet {}

    static class NameToReplace {}

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "beans" -> {
                var memory = ManagementFactory.getMemoryMXBean();
                var classes = ManagementFactory.getClassLoadingMXBean();
                for (boolean on : new boolean[] {true, false}) {
                    memory.setVerbose(on);
                    classes.setVerbose(on);
                    Class.forName(on ? "Logged$Loud" : "Logged$Quiet");
                    System.gc();
                    System.err.println(memory.isVerbose() + " " + classes.isVerbose());
                }
            }
            case "define" -> {
                byte[] file = Logged.class.getResourceAsStream("Logged$NameToReplace.class").readAllBytes();
                String text = new String(file, StandardCharsets.ISO_8859_1).replace("NameToReplace", "\nforged line!");
                new Logged().defineClass(null, text.getBytes(StandardCharsets.ISO_8859_1), 0, file.length);
                Runnable collect = () -> System.gc();
                collect.run();
            }
        }
    }
}
