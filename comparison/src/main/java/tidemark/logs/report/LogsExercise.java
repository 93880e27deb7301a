package tidemark.logs.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.compare.Exercise;
import tidemark.intake.Address;
import tidemark.intake.Inlet;
import tidemark.intake.Reading;
import tidemark.logs.LogsJob;
import tidemark.logs.intake.AlertFile;
import tidemark.logs.intake.LogFiles;
import tidemark.logs.model.ExpectedList;
import tidemark.recording.Recording;
import tidemark.report.Study;
import tidemark.run.RunFolder;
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
    public List<Inlet> inlets(Address given) {
        return List.of(new Inlet(job, given, new LogFiles(reading)));
    }

    @Override
    public Study study(Recording recording) throws IOException {
        return LogsStudy.of(job, recording);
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
