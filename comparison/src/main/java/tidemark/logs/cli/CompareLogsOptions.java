package tidemark.logs.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tidemark.cli.JobOptions;
import tidemark.compare.Exercise;
import tidemark.job.Job;
import tidemark.logs.LogsJob;
import tidemark.logs.report.LogsExercise;

/** The logs job's options of {@code compare}. */
public final class CompareLogsOptions extends LogOptions implements JobOptions {
    @Option(
            names = "--expect-alerts",
            paramLabel = "FILE",
            description = "The complete list of alerts, in the form of alerts.csv.")
    @Nullable
    Path expectAlerts;

    @Override
    public Job job() {
        return LogsJob.COURSE;
    }

    @Override
    public Exercise exercise() {
        return new LogsExercise(settings(), pattern, expectAlerts);
    }

    @Override
    public List<String> aboutInput() {
        return List.of("--pattern");
    }
}
