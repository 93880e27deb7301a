package tidemark.side;

import java.io.Closeable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * Ends a JVM whose heap is all but full. Left alone, it would collect garbage for a long time, or lose one of its threads,
 * and seem to hang.
 */
public final class HeapWatchdog {
    private static final double FULL = 0.9;
    private static final long NANOS_BETWEEN_LOOKS = 1_000_000_000;
    private static final int MOST_TRIES = 10;

    private static volatile Consumer<Throwable> lastAct = failure -> {};

    /** It is given up to make room for the last words. */
    private final List<byte[]> reserve = new ArrayList<>(List.of(new byte[4 << 20]));

    private final Runnable windDown;
    private final Consumer<Throwable> report;
    private final int exitStatus;

    private HeapWatchdog(Runnable windDown, Consumer<Throwable> report, int exitStatus) {
        this.windDown = windDown;
        this.report = report;
        this.exitStatus = exitStatus;
    }

    /** Winding down may take a while, so it comes before the last words, which no other thread must overwrite. */
    public static void watch(Runnable windDown, Consumer<Throwable> report, int exitStatus) {
        HeapWatchdog watchdog = new HeapWatchdog(windDown, report, exitStatus);
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            if (failure instanceof OutOfMemoryError) {
                watchdog.exit(failure);
            }
            failure.printStackTrace(System.err);
        });
        Thread watcher = new Thread(watchdog::awaitExhaustion, "heap watchdog");
        watcher.setDaemon(true);
        watcher.start();
    }

    /** Something to do before that exit, until it is closed. */
    public static Closeable beforeExit(Consumer<Throwable> act) {
        lastAct = act;
        return () -> lastAct = failure -> {};
    }

    private void awaitExhaustion() {
        while (true) {
            LockSupport.parkNanos(NANOS_BETWEEN_LOOKS);
            if (isFull()) {
                System.gc();
                if (isFull()) {
                    throw new OutOfMemoryError("Java heap space");
                }
            }
        }
    }

    private static boolean isFull() {
        Runtime heap = Runtime.getRuntime();
        return heap.totalMemory() - heap.freeMemory() > FULL * heap.maxMemory();
    }

    private synchronized void exit(Throwable failure) {
        Consumer<Throwable> act = lastAct;
        try {
            windDown.run();
        } finally {
            endWith(failure, act);
        }
    }

    private void endWith(Throwable failure, Consumer<Throwable> act) {
        try {
            reserve.clear();
            untilThereIsRoom(report, failure);
            untilThereIsRoom(act, failure);
        } finally {
            Runtime.getRuntime().halt(exitStatus);
        }
    }

    /** Other threads may take the reserve. They soon run out too, and let go of what they hold. */
    private static void untilThereIsRoom(Consumer<Throwable> act, Throwable failure) {
        for (int tries = 0; tries < MOST_TRIES; tries++) {
            try {
                act.accept(failure);
                return;
            } catch (OutOfMemoryError stillFull) {
                LockSupport.parkNanos(NANOS_BETWEEN_LOOKS);
            }
        }
    }
}
