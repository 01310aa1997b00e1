import java.lang.reflect.RecordComponent;
import java.util.List;

/** Which of reflection's strings are the interned ones. */
public class InternedText {
    record Pair<T>(T first, List<T> rest) {}

    static void show(String what, String text) {
        System.out.println(what + " " + text + ": " + (text == new String(text).intern()));
    }

    public static void main(String[] args) throws Exception {
        for (RecordComponent component : Pair.class.getRecordComponents()) {
            show("component", component.getName());
            show("signature", component.getGenericSignature());
            show("accessor", component.getAccessor().getName());
        }
        show("field", Pair.class.getDeclaredField("rest").getName());
        show("class", Pair.class.getName());
        show("parameter", Pair.class.getDeclaredConstructors()[0].getParameters()[0].getName());
    }
}
