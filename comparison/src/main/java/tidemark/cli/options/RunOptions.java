package tidemark.cli.options;

import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tidemark.intake.Address;
import tidemark.intake.kafka.Access;
import tidemark.recording.Recorder;
import tidemark.run.Plan;
import tidemark.run.job.ComparedJob;

/** Whether a comparison follows a stream, goes on from an earlier one, or is killed on the way. */
public final class RunOptions {
    @Option(
            names = "--live",
            description = "Take files and records as they arrive. With no --input, start the simulator.")
    public boolean live;

    @Option(
            names = "--trigger",
            paramLabel = "TIME",
            defaultValue = "5s",
            description = "With --live: the time between batches.")
    Duration trigger = Duration.ZERO;

    @Option(names = "--for", paramLabel = "TIME", defaultValue = "120s", description = "With --live: when to stop.")
    Duration duration = Duration.ZERO;

    @Option(names = "--resume", description = "Go on from each engine's checkpoint in the run folder.")
    public boolean resume;

    @Option(
            names = "--crash-at",
            paramLabel = "BATCH",
            description = "Kill every side during this batch, and restart it.")
    @Nullable
    Integer crashAt;

    public Plan plan(ComparedJob job, @Nullable Address input, Access kafka, ScheduleOptions schedule)
            throws IOException {
        return new Plan(
                job,
                input,
                kafka,
                schedule.batching(),
                schedule.idleBetweenBatches,
                schedule.mostRejected,
                resume,
                crashAt,
                live ? new Plan.Live(trigger, duration, Recorder.MOST_STEPS) : null);
    }
}
