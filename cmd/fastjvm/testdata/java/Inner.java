package a.b;

public class Inner {
    public static void main(String[] args) {
        System.out.println("inner");
    }
}
