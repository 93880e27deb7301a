package tidemark.course.trips;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tidemark.cli.options.JobOptions;
import tidemark.intake.files.Reading;
import tidemark.intake.formats.Format;
import tidemark.run.job.Exercise;

/** The trips job's options of {@code compare}. */
public final class TripOptions implements JobOptions {
    @Option(
            names = "--zones",
            paramLabel = "PATH",
            description = "The zone table, for trips that are not from the simulator.")
    @Nullable
    Path zones;

    @Override
    public Exercise exercise(Reading reading) {
        return new TripsExercise(zones, reading);
    }

    @Override
    public List<String> aboutInput() {
        return List.of("--zones");
    }

    @Override
    public Optional<Format> replayFormat(Reading reading) {
        return Optional.of(new TripFormat(reading, true));
    }

    @Override
    public String name() {
        return TripsExercise.NAME;
    }
}
