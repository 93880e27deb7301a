package tidemark.intake;

import tidemark.recording.Schedule;

/** How files become batches. */
public sealed interface Batching {
    record ByFiles(int files) implements Batching {}

    /** Lines that are not blank, readable or not. A batch runs on from one file into the next. */
    record ByLines(long lines) implements Batching {}

    record AsScheduled(Schedule schedule) implements Batching {}
}
