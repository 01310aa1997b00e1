import java.lang.foreign.*;

/** Another thread may close a shared arena at any poll, so every iteration must read its state. */
class Arenas {
    public static int hoistNoArenaState(MemorySegment.Scope scope, int n) {
        int i = 0;
        while (i < n && scope.isAlive()) i++;
        return i;
    }

    static void warm() {
        try (Arena arena = Arena.ofShared()) {
            hoistNoArenaState(arena.scope(), 50);
        }
    }
}
