package tidemark.side;

import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** The moment at which {@code --crash-at} kills a side: a step is processed, and no checkpoint knows it yet. */
public final class CrashPoint {
    private static volatile @Nullable Runnable announcement;

    /** Sides that share a JVM each pass the point in the thread that armed it. */
    private static final ThreadLocal<@Nullable Runnable> OF_THREAD = new ThreadLocal<>();

    private CrashPoint() {}

    public static void arm(Runnable whenReached) {
        announcement = whenReached;
        OF_THREAD.set(whenReached);
    }

    /** Does nothing unless armed. Then it never returns. */
    public static void pass() {
        Runnable armed = OF_THREAD.get() != null ? OF_THREAD.get() : announcement;
        if (armed != null) {
            armed.run();
            new Semaphore(0).acquireUninterruptibly();
        }
    }
}
