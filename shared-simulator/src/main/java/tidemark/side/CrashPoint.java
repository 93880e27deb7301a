package tidemark.side;

import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** The moment at which {@code --crash-at} kills a side: a step is processed, and no checkpoint knows it yet. */
public final class CrashPoint {
    private static volatile @Nullable Runnable announcement;

    private CrashPoint() {}

    static void arm(Runnable whenReached) {
        announcement = whenReached;
    }

    /** Does nothing unless armed. Then it never returns. */
    public static void pass() {
        Runnable armed = announcement;
        if (armed != null) {
            armed.run();
            new Semaphore(0).acquireUninterruptibly();
        }
    }
}
