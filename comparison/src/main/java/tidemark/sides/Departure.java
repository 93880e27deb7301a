package tidemark.sides;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;

/** The sides end before the command does, so that none still writes in a run folder that seems free. */
public final class Departure {
    private static final Set<SideProcess> RUNNING = ConcurrentHashMap.newKeySet();

    private static volatile boolean leaving;

    private Departure() {}

    /** Ctrl-C and a termination signal then end the sides too. */
    public static void prepare() {
        Runtime.getRuntime().addShutdownHook(new Thread(Departure::endSides));
    }

    /** Ends the sides and then this process, whatever its other threads are doing. */
    public static void now(int status) {
        endSides();
        Runtime.getRuntime().halt(status);
    }

    /** For good: one that starts later is dismissed before it has had an order. */
    public static void endSides() {
        leaving = true;
        RUNNING.forEach(SideProcess::dismiss);
        RUNNING.forEach(SideProcess::awaitExit);
    }

    static void waitFor(SideProcess side, Process process) {
        RUNNING.add(side);
        Future<?> unused = process.onExit().thenRun(() -> RUNNING.remove(side));
        if (leaving) {
            side.dismiss();
        }
    }
}
