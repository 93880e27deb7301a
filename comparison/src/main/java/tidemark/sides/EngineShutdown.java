package tidemark.sides;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** The engines' JVMs end before the command does, so that none still writes in a folder that seems free. */
public final class EngineShutdown {
    private static final Duration TIME_TO_LEAVE = Duration.ofSeconds(15);

    /** Each with what asks it to end. */
    private static final Map<Process, Runnable> RUNNING = new ConcurrentHashMap<>();

    private static volatile boolean leaving;

    private EngineShutdown() {}

    /** Ctrl-C and a termination signal then end the engines too. */
    public static void prepare() {
        Runtime.getRuntime().addShutdownHook(new Thread(EngineShutdown::endEngines));
    }

    /** Ends the engines and then this process, whatever its other threads are doing. No shutdown hook runs. */
    public static void now(int status) {
        endEngines();
        Runtime.getRuntime().halt(status);
    }

    /** For good: one that starts later is dismissed before it has had an order. */
    public static void endEngines() {
        leaving = true;
        RUNNING.values().forEach(Runnable::run);
        RUNNING.keySet().forEach(EngineShutdown::awaitExit);
    }

    static void waitFor(Process process, Runnable dismissal) {
        RUNNING.put(process, dismissal);
        Future<?> unused = process.onExit().thenRun(() -> RUNNING.remove(process));
        if (leaving) {
            dismissal.run();
        }
    }

    /** Of a process that was asked to end. One that takes too long is killed. */
    static void awaitExit(Process process) {
        try {
            process.waitFor(TIME_TO_LEAVE.toSeconds(), TimeUnit.SECONDS);
            process.destroyForcibly().waitFor();
        } catch (InterruptedException interrupted) {
            process.destroyForcibly();
            Thread.currentThread().interrupt();
        }
    }
}
