import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Serves one short session after another, and yet runs out of memory: docs/profiling.md finds out why. */
public class ChatServer {
    static final Map<Integer, Session> open = new HashMap<>();
    static final Room lobby = new Room();

    public static void main(String[] args) {
        int sessions = args.length > 0 ? Integer.parseInt(args[0]) : 20_000;
        for (int id = 0; id < sessions; id++) {
            Session session = new Session(id);
            session.send("hello from " + id);
            session.close();
        }
        System.out.println("served " + sessions + " sessions, of which " + open.size() + " are still open");
    }

    static class Room {
        final List<Consumer<String>> listeners = new ArrayList<>();
    }

    static class Session {
        final int id;
        final StringBuilder outbox = new StringBuilder(8192);

        Session(int id) {
            this.id = id;
            open.put(id, this);
            lobby.listeners.add(this::send);
        }

        void send(String message) {
            outbox.append(message);
        }

        void close() {
            open.remove(id);
        }
    }
}
