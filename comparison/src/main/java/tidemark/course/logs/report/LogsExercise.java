package tidemark.course.logs.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.course.logs.intake.AlertFile;
import tidemark.course.logs.intake.LogFiles;
import tidemark.course.logs.model.ExpectedList;
import tidemark.intake.Address;
import tidemark.intake.InputSpec;
import tidemark.intake.files.Reading;
import tidemark.logs.LogsJob;
import tidemark.recording.Recording;
import tidemark.report.InputAnalysis;
import tidemark.run.Exercise;
import tidemark.storedrun.RunFolder;
import tidemark.verdict.Expected;

/**
 * TP 10 in a comparison.
 *
 * @param expectedAlerts the user's complete list
 */
public record LogsExercise(
        LogsJob job, Reading reading, @Nullable Path expectedAlerts) implements Exercise {
    public LogsExercise(LogsJob job) {
        this(job, Reading.USUAL, null);
    }

    @Override
    public List<InputSpec> specs(Address given) {
        return List.of(new InputSpec(job, given, new LogFiles(reading)));
    }

    @Override
    public InputAnalysis inputAnalysis(Recording recording) throws IOException {
        return LogsAnalysis.of(job, recording);
    }

    @Override
    public List<Expected> expected(RunFolder folder) throws IOException {
        if (expectedAlerts == null) {
            return List.of();
        }
        // A side's own alerts.csv would be replaced by this run's, and the next run would always agree with it.
        folder.requireApartFrom(expectedAlerts);
        return List.of(ExpectedList.ALERTS.of(job, AlertFile.read(expectedAlerts)));
    }
}
