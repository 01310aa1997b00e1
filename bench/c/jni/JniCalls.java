/** Makes a million calls through JNI, so a millisecond for a round is a nanosecond for a call. */
public class JniCalls {
    static {
        System.loadLibrary("calls");
    }

    static native int add(int a, int b);

    public static void main(String[] args) {
        int sum = 0;
        for (int i = 0; i < 1_000_000; i++) {
            sum = add(sum, i);
        }
        System.out.println(sum);
    }
}
