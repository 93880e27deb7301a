package tidemark.logs.model;

import org.jspecify.annotations.Nullable;
import tidemark.history.Step;

/** A window from its first line to its closing. An open one has no closing. */
public record Life(WindowRow row, Step opened, @Nullable Closing closing) {
    /**
     * When a window closed, and on which watermark.
     *
     * @param latestTime the greatest event time read by then, which is the stream's "now"
     * @param after the line that let the watermark move; null at the end of a step
     */
    public record Closing(
            Step step,
            Watermark watermark,
            long latestTime,
            @Nullable Line after) {}
}
