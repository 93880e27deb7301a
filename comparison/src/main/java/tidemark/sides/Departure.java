package tidemark.sides;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;

/** The sides end before the command does, so that none still writes in a run folder that seems free. */
public final class Departure {
    private static final Set<SideProcess> RUNNING = ConcurrentHashMap.newKeySet();

    private Departure() {}

    /** Ctrl-C and a termination signal then end the sides too. */
    public static void prepare() {
        Runtime.getRuntime().addShutdownHook(new Thread(Departure::endSides));
    }

    /** From any thread, whatever the others are doing, and with little memory. */
    public static void now(int status) {
        try {
            endSides();
        } finally {
            Runtime.getRuntime().halt(status);
        }
    }

    static void waitFor(SideProcess side, Process process) {
        RUNNING.add(side);
        Future<?> unused = process.onExit().thenRun(() -> RUNNING.remove(side));
    }

    private static void endSides() {
        RUNNING.forEach(SideProcess::dismiss);
        RUNNING.forEach(SideProcess::awaitExit);
    }
}
