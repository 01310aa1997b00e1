import java.lang.ref.*;
import java.util.*;

/** Keeps a known number of objects in each of many ways, and exits meanwhile. */
public class Retainers {
    static class Item { byte[] payload = new byte[984]; }
    static class Link { Link next; Object value; }
    static class Value { }
    interface Expression { }
    record Sum(Expression left, Expression right) implements Expression { }
    record Negation(Expression operand) implements Expression { }
    record Number(int value) implements Expression { }
    static class Folder { List<Folder> children = new ArrayList<>(); }
    static class Session { Map<String, Attribute> attributes = new HashMap<>(); }
    static class Attribute { }
    static class Shared { }
    static class Soft { }
    static class Weak { }
    static class Local { }
    static class OfThread { }
    static class OfPlugin { }
    static class Nested { }

    public static class Plugin { public static Object kept; }
    static class PluginLoader extends ClassLoader {
        Object plugin() throws Exception {
            byte[] file = getSystemResourceAsStream("Retainers$Plugin.class").readAllBytes();
            Class<?> plugin = defineClass(null, file, 0, file.length);
            plugin.getField("kept").set(null, new OfPlugin());
            return plugin.getConstructor().newInstance();
        }
    }

    static final Map<Integer, Item> map = new HashMap<>();
    static final Map<Integer, Session> sessions = new HashMap<>();
    static final ThreadLocal<OfThread> perThread = ThreadLocal.withInitial(OfThread::new);
    static Link list;
    static Expression tree;
    static Folder folder;
    static Object near, far, soft, weak, softlyToo, plugin, nested;

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 1000; i++) {
            map.put(i * 1024, new Item()); // the keys collide, so some bins are trees
            sessions.computeIfAbsent(i % 10, id -> new Session()).attributes.put("a" + i, new Attribute());
        }
        nested = new Nested();
        for (int i = 0; i < 100_000; i++) {
            Link link = new Link();
            link.next = list;
            link.value = new Value();
            list = link;
            Folder parent = new Folder();
            parent.children.add(folder);
            folder = parent;
            nested = new ArrayList<>(Arrays.asList(nested));
        }
        tree = grow(12);
        near = new Shared();
        far = List.of(List.of(near));
        softlyToo = new SoftReference<>(near);
        soft = new SoftReference<>(new Soft());
        plugin = new PluginLoader().plugin();
        perThread.get();
        Object local = new Local(), alsoStatic = map;
        weak = List.of(new WeakReference<>(new Weak()), new WeakReference<>(local));
        exit(local);
        System.out.println(local + " " + alsoStatic);
    }

    static Expression grow(int depth) {
        return depth == 0 ? new Number(0) : new Sum(new Negation(grow(depth - 1)), grow(depth - 1));
    }

    static void exit(Object argument) {
        System.exit(0);
        System.out.println(argument);
    }
}
