/** Each public method shows one thing that segments do. */
class Segments {
    int field;

    public static int tree(int a, int b, int c) { int d = (a + b) * c; return d - a; }
    public static int dupStore(int a) { int b; return (b = a * a) + b; }
    public static int increments(int a, int b) { a++; b = b + 5; return a ^ b; }
    public static int keepInRegister(int a, int b) { int c = a + b; return c * 3; }
    public static int constantDivisor(int a) { return a / 10; }
    public static void superinstruction(Segments s, int a) { s.field = a; }
    public static int countedLoop(int n) { int sum = 0; for (int i = 0; i < n; i++) sum += i; return sum; }
    public static int notedReceiver(Object o) { return o.hashCode(); }
    public static int onlyJumps(int a) {
        while (true) {
            if (a > 1) break;
            a++;
        }
        return a;
    }

    static void warm() {
        for (int i = 0; i < 3; i++) {
            tree(i, i, i); dupStore(i); increments(i, i); keepInRegister(i, i); constantDivisor(i);
            superinstruction(new Segments(), i); countedLoop(i); notedReceiver(""); onlyJumps(i);
        }
    }
}
