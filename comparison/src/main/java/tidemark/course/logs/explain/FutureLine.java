package tidemark.course.logs.explain;

import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.course.logs.model.Fate;
import tidemark.course.logs.model.Line;

/**
 * Looks for lines dated so far ahead that they made most of the following lines late. Each is judged on the lines that
 * met its watermark, so it is found however long the stream goes on after catching up with it.
 */
public final class FutureLine {
    private static final long FAR_BEHIND_THE_WATERMARK = Duration.ofMinutes(10).toMillis();

    /** Stragglers are a few lines in a hundred, so by chance they are never half of twice so many. */
    private static final int MANY = 20;

    private static final int MOST_NAMED = 3;

    /**
     * The line, and how many it made late.
     *
     * @param ahead of the first line that it made late
     */
    public record Finding(Line line, Duration ahead, long dropped) {}

    private final Map<Line, Finding> found = new LinkedHashMap<>();
    private @Nullable Line mover;
    private long firstDropped;
    private long arrived;
    private long dropped;
    private long farBehind;

    void see(Arrival arrival) {
        // A line of one partition cannot move Flink's watermark past the others.
        Fate fate = arrival.onEventClock() != null && arrival.line().partition().isEmpty()
                ? arrival.onEventClock()
                : arrival.onBatchClock();
        Line movedBy = fate.watermark().movedBy();
        if (movedBy == null) {
            return;
        }
        if (!movedBy.equals(mover)) {
            mover = movedBy;
            arrived = 0;
            dropped = 0;
            farBehind = 0;
        }
        arrived++;
        if (fate.counted().isEmpty()) {
            long time = arrival.line().time();
            firstDropped = dropped++ == 0 ? time : firstDropped;
            farBehind += fate.watermark().time() - time > FAR_BEHIND_THE_WATERMARK ? 1 : 0;
            if (found.containsKey(movedBy) || (2 * dropped >= arrived && (farBehind > 1 || dropped >= MANY))) {
                found.put(movedBy, new Finding(movedBy, Duration.ofMillis(movedBy.time() - firstDropped), dropped));
            }
        }
    }

    /** The worst first. */
    List<Finding> findings() {
        return found.values().stream()
                .sorted(Comparator.comparingLong(Finding::dropped).reversed())
                .limit(MOST_NAMED)
                .toList();
    }
}
