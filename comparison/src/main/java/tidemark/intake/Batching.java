package tidemark.intake;

import java.nio.file.Path;
import java.util.List;
import tidemark.job.Job;
import tidemark.recording.Schedule;

/** How files become batches. */
public sealed interface Batching {
    /** Below this, a file is too small to be worth cutting. It is also the unit of the default cut. */
    long SMALLEST_CUT = 1_000;

    record ByFiles(int files) implements Batching {}

    /** Lines that are not blank, readable or not. A batch runs on from one file into the next. */
    record ByLines(long lines) implements Batching {}

    record AsScheduled(Schedule schedule) implements Batching {}

    /**
     * The course's number of files. One large file would be a single batch, in which nothing can be late, so it is cut
     * into at most 30 batches of whole thousands of lines.
     */
    static Batching standard(Job job, List<Path> files, Format format) {
        long lines = files.size() == 1 ? Intake.reading(files.get(0), () -> format.count(files.get(0))) : 0;
        return lines > SMALLEST_CUT
                ? new ByLines(((lines - 1) / (30 * SMALLEST_CUT) + 1) * SMALLEST_CUT)
                : new ByFiles(job.input().filesPerBatch());
    }
}
