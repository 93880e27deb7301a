package tidemark.intake;

import java.io.IOException;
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
     * The course's number of files, unless they would all be one large batch, in which nothing can be late. Those are
     * cut into at most 30 batches, of whole thousands of lines.
     */
    static Batching standard(Job job, List<Path> files, Format format) throws IOException {
        if (files.size() <= job.filesPerBatch()) {
            long lines = 0;
            for (Path file : files) {
                lines += Intake.reading(file, () -> format.count(file));
            }
            if (lines > (files.size() == 1 ? SMALLEST_CUT : 5 * SMALLEST_CUT)) {
                return new ByLines(((lines - 1) / (30 * SMALLEST_CUT) + 1) * SMALLEST_CUT);
            }
        }
        return new ByFiles(job.filesPerBatch());
    }
}
