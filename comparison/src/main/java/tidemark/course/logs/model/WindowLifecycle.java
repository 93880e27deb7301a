package tidemark.course.logs.model;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.history.Step;

/** A window from its first line to its closing. An open one has no closing.
 *
 * @param changed the step from which it has had its final counts
 * @param earlier what it was before. A session may have been several
 */
public record WindowLifecycle(
        WindowRow row,
        Step opened,
        int changed,
        List<Stage> earlier,
        @Nullable Closing closing) {
    /** A window's bounds and counts at the end of each step from one, until before another. */
    public record Stage(WindowKey key, long requests, long errors, int from, int until) {}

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
