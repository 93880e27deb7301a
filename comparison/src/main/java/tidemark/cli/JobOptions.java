package tidemark.cli;

import java.util.List;
import java.util.Optional;
import tidemark.compare.Exercise;
import tidemark.intake.Format;
import tidemark.job.Job;

/** One job's own options of {@code compare}. */
public interface JobOptions {
    /** The job with its default settings. */
    Job job();

    /** The job as the options set it. */
    Exercise exercise();

    /** Those that make sense only beside an {@code --input}, and so when one job is named. */
    List<String> aboutInput();

    /** How {@code simulate --from} reads a file, if it can. */
    default Optional<Format> replayFormat() {
        return Optional.empty();
    }
}
