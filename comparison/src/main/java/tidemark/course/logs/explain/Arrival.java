package tidemark.course.logs.explain;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import tidemark.course.logs.model.Fate;
import tidemark.course.logs.model.Line;
import tidemark.verdict.Timing;

/**
 * A line with its fate on the batch clock and, in a run on the native clock, on the event clock.
 *
 * @param position among all the run's lines, from 0
 * @param latestBefore the greatest event time among the lines before it
 */
public record Arrival(
        long position,
        long latestBefore,
        Line line,
        Fate onBatchClock,
        @Nullable Fate onEventClock) {
    public Fate fate(Timing timing) {
        return timing == Timing.EVENT ? requireNonNull(onEventClock) : onBatchClock;
    }

    /** Whether one clock refused it for a window in which the other counted it. */
    public boolean isDisputed() {
        return onEventClock != null
                && onEventClock.refused().size() != onBatchClock.refused().size();
    }

    /** Whether either clock refused it for any window. */
    public boolean isRefused() {
        return !onBatchClock.refused().isEmpty() || isDisputed();
    }
}
