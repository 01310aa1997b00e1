// flags: -Xbatch
import java.io.Serializable;
import java.util.function.Function;
import java.util.function.Predicate;

/** Type tests and interface calls in hot code, on classes that are deep in the hierarchy or have many interfaces. */
public class HotTypes {
    static class C0 {}
    static class C1 extends C0 {}
    static class C2 extends C1 {}
    static class C3 extends C2 {}
    static class C4 extends C3 {}
    static class C5 extends C4 {}
    static class C6 extends C5 {}
    static class C7 extends C6 {}
    static class C8 extends C7 {}
    static class C9 extends C8 {}
    static class C10 extends C9 {}
    static class C11 extends C10 {}
    static class C12 extends C11 {}
    static class Beside8 extends C7 {}
    static class Beside11 extends C10 implements I23 {}

    interface I0 { default int m0() { return 0; } }
    interface I1 { default int m1() { return 1; } }
    interface I2 { default int m2() { return 2; } }
    interface I3 { default int m3() { return 3; } }
    interface I4 { default int m4() { return 4; } }
    interface I5 { default int m5() { return 5; } }
    interface I6 { default int m6() { return 6; } }
    interface I7 { default int m7() { return 7; } }
    interface I8 { default int m8() { return 8; } }
    interface I9 { default int m9() { return 9; } }
    interface I10 { default int m10() { return 10; } }
    interface I11 { default int m11() { return 11; } }
    interface I12 { default int m12() { return 12; } }
    interface I13 { default int m13() { return 13; } }
    interface I14 { default int m14() { return 14; } }
    interface I15 { default int m15() { return 15; } }
    interface I16 { default int m16() { return 16; } }
    interface I17 { default int m17() { return 17; } }
    interface I18 { default int m18() { return 18; } }
    interface I19 { default int m19() { return 19; } }
    interface I20 { default int m20() { return 20; } }
    interface I21 { default int m21() { return 21; } }
    interface I22 { default int m22() { return 22; } }
    interface I23 { default int m23() { return 23; } }
    interface Low extends I0, I1, I2, I3, I4, I5, I6, I7, I8, I9, I10, I11 {}
    interface High extends I12, I13, I14, I15, I16, I17, I18, I19, I20, I21, I22, I23 {}
    interface All extends Low, High {}
    static class A implements All {}
    static class B implements All { public int m0() { return 100; } public int m17() { return 117; } }
    static class C extends B { public int m5() { return 205; } public int m23() { return 223; } }
    static class D extends C12 implements All { public int m11() { return 311; } }
    static class E implements All { public int m12() { return 412; } }
    static class OnlyLow implements Low {}

    static final Object[] OBJECTS = {null, "text", new C0(), new C6(), new C7(), new C8(), new C9(), new C11(), new C12(), new Beside8(),
        new Beside11(), new A(), new C(), new D(), new OnlyLow(), new int[1], new int[1][1], new long[1], new Object[1], new C7[1],
        new C8[1], new C12[1], new Beside11[1], new All[1], new I23[1], new D[1], new C12[1][1], new D[1][1], new Object[1][1],
        new C12[1][1][1][1][1][1][1][1][1][1]};
    static final int ROUNDS = 100;

    static void test(String name, Predicate<Object> holds) {
        char[] results = new char[OBJECTS.length];
        for (int round = 0; round < ROUNDS; round++) {
            for (int i = 0; i < OBJECTS.length; i++) {
                char result = holds.test(OBJECTS[i]) ? 'x' : '.';
                if (round > 0 && result != results[i]) throw new AssertionError(name + " of object " + i);
                results[i] = result;
            }
        }
        System.out.println(new String(results) + " " + name);
    }

    static void cast(String name, Function<Object, Object> cast) {
        test(name, o -> {
            try {
                return cast.apply(o) == o;
            } catch (ClassCastException | ArrayStoreException e) {
                return false;
            }
        });
    }

    static int callAll(All o) {
        return o.m0() + o.m1() + o.m2() + o.m3() + o.m4() + o.m5() + o.m6() + o.m7() + o.m8() + o.m9() + o.m10() + o.m11()
            + o.m12() + o.m13() + o.m14() + o.m15() + o.m16() + o.m17() + o.m18() + o.m19() + o.m20() + o.m21() + o.m22() + o.m23();
    }

    public static void main(String[] args) {
        test("C6", o -> o instanceof C6);
        test("C7", o -> o instanceof C7);
        test("C8", o -> o instanceof C8);
        test("C9", o -> o instanceof C9);
        test("C11", o -> o instanceof C11);
        test("C12", o -> o instanceof C12);
        test("I0", o -> o instanceof I0);
        test("I23", o -> o instanceof I23);
        test("All", o -> o instanceof All);
        test("Cloneable", o -> o instanceof Cloneable);
        test("Serializable", o -> o instanceof Serializable);
        test("int[]", o -> o instanceof int[]);
        test("Object[]", o -> o instanceof Object[]);
        test("Object[][]", o -> o instanceof Object[][]);
        test("C7[]", o -> o instanceof C7[]);
        test("C10[]", o -> o instanceof C10[]);
        test("I23[]", o -> o instanceof I23[]);
        test("C9[][]", o -> o instanceof C9[][]);
        test("I5[][]", o -> o instanceof I5[][]);
        test("Cloneable[]", o -> o instanceof Cloneable[]);
        test("C8[][][][][][][][][][]", o -> o instanceof C8[][][][][][][][][][]);
        cast("cast to C10", o -> (C10) o);
        cast("cast to High", o -> (High) o);
        cast("cast to C9[]", o -> (C9[]) o);
        cast("cast to I23[]", o -> (I23[]) o);
        for (Object[] array : new Object[][] {new C9[1], new I23[1], new C8[1][], new Object[1][], new Object[1]}) {
            Class<?> element = array.getClass().getComponentType();
            cast("store as " + element.getSimpleName(), o -> array[0] = o);
            test("isInstance", o -> element.isInstance(o));
            test("isAssignableFrom", o -> o != null && element.isAssignableFrom(o.getClass()));
        }
        All[] receivers = {new A(), new B(), new C(), new D()};
        long sum = 0;
        for (int i = 0; i < 4000; i++) sum += callAll(receivers[i % receivers.length]);
        System.out.println(sum + " " + callAll(new E()));
    }
}
