package tidemark.cli;

import java.util.List;
import java.util.Optional;
import tidemark.compare.Exercise;
import tidemark.intake.Format;
import tidemark.intake.Reading;
import tidemark.job.Job;

/** One job's own options of {@code compare}. */
public interface JobOptions {
    /** The job with its default settings. */
    Job job();

    /** The job as the options set it. */
    Exercise exercise(Reading reading);

    /** Those that make sense only beside an {@code --input}, and so when one job is named. */
    default List<String> aboutInput() {
        return List.of();
    }

    /** How {@code simulate --from} reads a file, if it can. */
    default Optional<Format> replayFormat(Reading reading) {
        return Optional.empty();
    }
}
