package tidemark.cli.options;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tidemark.errors.Refusal;
import tidemark.intake.Batching;
import tidemark.intake.files.InputFiles;
import tidemark.notation.Percent;
import tidemark.recording.Schedule;

/** How files become steps. */
public final class ScheduleOptions {
    @Option(
            names = "--files-per-batch",
            paramLabel = "N",
            description = "By default 3 for logs and 2 for trips. Giving it keeps the files in name order.")
    @Nullable
    Integer filesPerBatch;

    @Option(
            names = "--lines-per-batch",
            paramLabel = "N",
            description = "Cut the input into batches of so many lines. A topic, or one large file, is cut by default.")
    @Nullable
    Long linesPerBatch;

    @Option(
            names = "--schedule",
            paramLabel = "FILE",
            description = "Take the steps from a schedule.json, to replay a run.")
    @Nullable
    Path schedule;

    @Option(names = "--idle-between-batches", description = "Pause after each batch, as a slow stream does.")
    public boolean idleBetweenBatches;

    @Option(
            names = "--max-rejected",
            paramLabel = "PERCENT",
            description = "The largest share of a file's lines that may be unreadable.")
    public Percent mostRejected = Percent.parse("10%");

    /** Null for the standard one. */
    public @Nullable Batching batching() throws IOException {
        if (Stream.of(filesPerBatch, linesPerBatch, schedule)
                        .filter(Objects::nonNull)
                        .count()
                > 1) {
            throw new Refusal("Give only one of --files-per-batch, --lines-per-batch and --schedule.");
        }
        if (filesPerBatch != null) {
            return new Batching.ByFiles((int) Positive.require("--files-per-batch", filesPerBatch));
        }
        if (linesPerBatch != null) {
            return new Batching.ByLines(Positive.require("--lines-per-batch", linesPerBatch));
        }
        return schedule == null
                ? null
                : new Batching.AsScheduled(Schedule.read(InputFiles.requireFile(schedule, "schedule")));
    }
}
