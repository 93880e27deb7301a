package tidemark.course.logs.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tidemark.cli.options.JobOptions;
import tidemark.course.logs.LogsExercise;
import tidemark.course.logs.model.LogsSettings;
import tidemark.intake.files.Reading;
import tidemark.run.job.Exercise;

/** The logs job's options of {@code compare}. */
public final class CompareLogsOptions extends LogOptions implements JobOptions {
    @Option(
            names = "--expect-alerts",
            paramLabel = "FILE",
            description = "The complete list of alerts, in the form of alerts.csv.")
    @Nullable
    Path expectAlerts;

    @Override
    public Exercise exercise(Reading reading) {
        return new LogsExercise(settings(), reading, expectAlerts);
    }

    @Override
    public String name() {
        return LogsSettings.NAME;
    }
}
