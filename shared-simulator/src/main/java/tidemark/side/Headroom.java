package tidemark.side;

import java.io.Closeable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Ends a JVM whose heap is all but full. Left alone, it would collect garbage for a long time before it gave up, and
 * seem to hang.
 */
public final class Headroom {
    private static final double FULL = 0.9;
    private static final long LOOK_EVERY_MILLIS = 1_000;

    private static volatile Consumer<Throwable> lastAct = failure -> {};

    private Headroom() {}

    public static void watch(Consumer<Throwable> report, int exitStatus) {
        ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor(task -> {
            Thread thread = new Thread(task, "headroom");
            thread.setDaemon(true);
            return thread;
        });
        OutOfMemoryError failure = new OutOfMemoryError("Java heap space");
        Future<?> unused = clock.scheduleWithFixedDelay(
                () -> {
                    if (isExhausted()) {
                        try {
                            report.accept(failure);
                            lastAct.accept(failure);
                        } finally {
                            Runtime.getRuntime().halt(exitStatus);
                        }
                    }
                },
                LOOK_EVERY_MILLIS,
                LOOK_EVERY_MILLIS,
                TimeUnit.MILLISECONDS);
    }

    /** Something to do before that exit, until it is closed. */
    public static Closeable beforeExit(Consumer<Throwable> act) {
        lastAct = act;
        return () -> lastAct = failure -> {};
    }

    private static boolean isExhausted() {
        if (isFull()) {
            System.gc();
            return isFull();
        }
        return false;
    }

    private static boolean isFull() {
        Runtime heap = Runtime.getRuntime();
        return heap.totalMemory() - heap.freeMemory() > FULL * heap.maxMemory();
    }
}
