package tidemark.course.logs.cli;

import java.time.Duration;
import picocli.CommandLine.Option;
import tidemark.course.logs.model.AlertRule;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.logs.model.Window;
import tidemark.job.Clock;
import tidemark.job.Idleness;
import tidemark.job.Mode;
import tidemark.notation.Percent;

/** The settings of the logs job. */
public class LogOptions {
    private static final LogsSettings COURSE = LogsSettings.COURSE;

    @Option(names = "--window", paramLabel = "SHAPE", description = "tumbling:1m, sliding:5m/1m or session:10s.")
    Window window = COURSE.window();

    @Option(
            names = "--watermark",
            paramLabel = "DELAY",
            defaultValue = "2m",
            description = "How far the watermark stays behind the latest event time.")
    Duration watermark = COURSE.watermarkDelay();

    @Option(names = "--mode", paramLabel = "MODE", description = "append, update or complete.")
    Mode mode = COURSE.mode();

    @Option(
            names = "--clock",
            paramLabel = "CLOCK",
            description = "When Flink's watermark moves: shared (between batches, as in Spark), native "
                    + "(after each record) or textbook (on a timer).")
    Clock clock = COURSE.clock();

    @Option(
            names = "--idleness",
            paramLabel = "STEPS",
            description =
                    "On the native clock, Flink goes on without a partition that has had no record for so many steps.")
    Idleness idleness = COURSE.idleness();

    @Option(
            names = "--threshold",
            paramLabel = "PERCENT",
            description = "The error rate above which a window is an alert.")
    Percent threshold = COURSE.alertRule().threshold();

    @Option(
            names = "--min-requests",
            paramLabel = "N",
            description = "The fewest requests in a window for it to be an alert.")
    long minRequests = COURSE.alertRule().minRequests();

    public LogsSettings settings() {
        return new LogsSettings(window, watermark, mode, clock, idleness, new AlertRule(threshold, minRequests));
    }
}
