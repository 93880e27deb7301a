package tidemark.explain.cause;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.job.Side;
import tidemark.recording.InputRecord;

/**
 * Why sides differ, or write nothing, as it was shown by a trial or by their histories.
 *
 * @param name of the function, the input or the sink
 * @param records those that show it, the deciding one first
 * @param place in a side's file, or in the input
 */
public record Cause(
        Kind kind,
        @Nullable String name,
        @Nullable Side side,
        @Nullable String column,
        List<InputRecord> records,
        Sentence fact,
        @Nullable String place,
        List<Sentence> details,
        List<Sentence> help) {
    public enum Kind {
        FUNCTION,
        LATE,
        WATERMARK,
        SINK
    }
}
