package tidemark.cli.options;

import java.util.List;
import java.util.Optional;
import tidemark.intake.files.Reading;
import tidemark.intake.formats.Format;
import tidemark.run.job.Exercise;

/** One TP's own options of {@code compare}. */
public interface JobOptions {
    String name();

    /** The TP as the options set it. */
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
