package tidemark.explain;

import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tidemark.model.Fate;
import tidemark.recording.Line;

/** Looks for a line dated so far ahead that it made most of the following lines late. */
public final class FutureLine {
    private static final long FAR_BEHIND_THE_WATERMARK = Duration.ofMinutes(10).toMillis();

    /**
     * The line, and how many it made late.
     *
     * @param ahead of the first line that it made late
     */
    public record Finding(Line line, Duration ahead, long dropped) {}

    private @Nullable Line mover;
    private @Nullable Line suspect;
    private Duration ahead = Duration.ZERO;
    private long arrived;
    private long dropped;

    void see(Arrival arrival) {
        Fate fate = Objects.requireNonNullElse(arrival.onEventClock(), arrival.onBatchClock());
        Line movedBy = fate.watermark().movedBy();
        if (movedBy == null) {
            return;
        }
        if (!movedBy.equals(mover) && finding().isEmpty()) {
            suspect = null;
            arrived = 0;
            dropped = 0;
        }
        mover = movedBy;
        arrived++;
        if (fate.counted().isEmpty()) {
            dropped++;
            if (suspect == null && fate.watermark().time() - arrival.line().time() > FAR_BEHIND_THE_WATERMARK) {
                suspect = movedBy;
                ahead = Duration.ofMillis(movedBy.time() - arrival.line().time());
            }
        }
    }

    Optional<Finding> finding() {
        return suspect != null && dropped > 1 && 2 * dropped >= arrived
                ? Optional.of(new Finding(suspect, ahead, dropped))
                : Optional.empty();
    }
}
