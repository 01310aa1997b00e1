import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Visitors that measure and list a tree of folders. */
public class FolderVisitors {
    interface Visitor<R> {
        R visitDocument(Document document);

        R visitFolder(Folder folder);
    }

    interface Item {
        <R> R accept(Visitor<R> visitor);
    }

    record Document(String name, long size) implements Item {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitDocument(this);
        }
    }

    record Folder(List<Item> items) implements Item {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitFolder(this);
        }
    }

    static class Size implements Visitor<Long> {
        @Override
        public Long visitDocument(Document document) {
            return document.size();
        }

        @Override
        public Long visitFolder(Folder folder) {
            long total = 0;
            for (Item item : folder.items()) {
                total += item.accept(this);
            }
            return total;
        }
    }

    static Item tree(int depth, int id) {
        if (depth == 0 || id % 7 == 6) {
            return new Document("file" + id + (id % 2 == 0 ? ".txt" : ".png"), id * 100L);
        }
        return new Folder(List.of(tree(depth - 1, id * 3), tree(depth - 1, id * 3 + 1), tree(depth - 1, id * 3 + 2)));
    }

    static Stream<Document> flatten(Item item) {
        return item instanceof Folder folder
                ? folder.items().stream().flatMap(FolderVisitors::flatten)
                : Stream.of((Document) item);
    }

    static long sizes(int rounds) {
        Item root = tree(5, 1);
        return LongStream.range(0, rounds).map(round -> root.accept(new Size())).sum();
    }

    static long names(int rounds) {
        Item root = tree(4, 1);
        long total = 0;
        for (int i = 0; i < rounds; i++) {
            total += flatten(root).map(Document::name).filter(name -> name.endsWith(".txt")).count();
        }
        return total;
    }

    public static void main(String[] args) {
        System.out.println(sizes(910));
        System.out.println(names(570));
    }
}
