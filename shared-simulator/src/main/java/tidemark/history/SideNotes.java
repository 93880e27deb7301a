package tidemark.history;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.notation.Durations;

/**
 * What a side tells of itself, beside its rows.
 *
 * @param behindWatermark how many records had a time before the watermark that they met; null if it has no watermark
 * @param retractions how many rows it took back with no sink to take them, even within a step
 */
public record SideNotes(
        List<Watermark> watermarks, @Nullable Long behindWatermark, long retractions, List<NotTried> notTried) {
    public static final SideNotes NONE = new SideNotes(List.of(), null, 0, List.of());

    /**
     * One of the side's watermarks.
     *
     * @param input whose records move it
     * @param time what the side calls its event time
     */
    public record Watermark(String input, String time, long delayMillis) {
        public String delay() {
            return (delayMillis < 0 ? "-" : "") + Durations.format(Duration.ofMillis(Math.abs(delayMillis)));
        }
    }
}
