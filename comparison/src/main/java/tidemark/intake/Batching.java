package tidemark.intake;

import org.jspecify.annotations.Nullable;
import tidemark.recording.Schedule;

/** How files become batches. */
public sealed interface Batching {
    /** Whether the user, having asked for this batching or for none, has left the order of the records to Tidemark. */
    static boolean leavesOrder(@Nullable Batching asked) {
        return asked == null || asked instanceof ByLines;
    }

    record ByFiles(int files) implements Batching {}

    /** All that is there, as one batch. */
    record Whole() implements Batching {}

    /** Lines that are not blank, readable or not. A batch runs on from one file into the next. */
    record ByLines(long lines) implements Batching {}

    record AsScheduled(Schedule schedule) implements Batching {}
}
