package tidemark.spark.harness;

import static org.apache.spark.sql.functions.col;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import tidemark.format.Disk;
import tidemark.job.Refusal;
import tidemark.job.Window;
import tidemark.result.WindowRow;
import tidemark.schedule.Step;
import tidemark.side.Task;

/** What a query's checkpoint says: how far it got, its watermarks, and the windows still in its state. */
record SparkCheckpoint(SparkSession spark, Task task) {
    static final String COMMITS = "commits";

    private static final String SINK_LOG = "_spark_metadata";
    private static final Pattern WATERMARK = Pattern.compile("\"batchWatermarkMs\":(\\d+)");

    int stepsCommitted() throws IOException {
        return entries(task.checkpoint().resolve(COMMITS));
    }

    /**
     * A kill can fall after the file sink has logged a batch and before Spark commits it. On restart the sink would
     * skip that batch, so its event times would never reach the watermark, and later batches would keep lines that an
     * uninterrupted run drops. Without its entry in the sink's log, the batch runs again in full.
     */
    void forgetUncommittedOutput() throws IOException {
        for (String suffix : List.of("", ".compact")) {
            Files.deleteIfExists(task.parquet().resolve(SINK_LOG).resolve(stepsCommitted() + suffix));
        }
    }

    /** The watermark on which Spark closed windows in this step. */
    long watermark(Step step) throws IOException {
        Path offsets = task.checkpoint().resolve("offsets").resolve(Integer.toString(step.number()));
        Matcher watermark = WATERMARK.matcher(Files.readString(offsets));
        if (!watermark.find()) {
            throw new Refusal(offsets + " holds no watermark");
        }
        return Long.parseLong(watermark.group(1));
    }

    /** The state holds each open window's aggregation buffers. That of the percentile is opaque. */
    List<WindowRow> openWindows() {
        boolean sessions = task.settings().window() instanceof Window.Session;
        String window = sessions ? "value.session_window" : "key.window";
        return state()
                .select(
                        col(window + ".start").as("window_start"),
                        col(window + ".end").as("window_end"),
                        col("key.endpoint"),
                        col("value.count").as("requests"),
                        col("value.sum").as("errors"))
                .collectAsList()
                .stream()
                .map(row -> Rows.window(row, null))
                .toList();
    }

    /** Beside output that is ahead of its checkpoint, Spark would skip batches without a word. */
    void check() throws IOException {
        int committed = stepsCommitted();
        int planned = entries(task.checkpoint().resolve("offsets"));
        int written = entries(task.parquet().resolve(SINK_LOG));
        int listed = entries(task.checkpoint().resolve("sources").resolve("0"));
        if (planned < committed || planned > committed + 1 || written > planned || listed < planned) {
            throw new Refusal("its logs disagree: %s steps listed, %s planned, %s written and %s committed"
                    .formatted(listed, planned, written, committed));
        }
        if (committed > 0) {
            watermark(task.steps().released().get(planned - 1));
            state().count();
        }
    }

    private Dataset<Row> state() {
        return spark.read()
                .format("statestore")
                .load(PlainFileSystem.alias(task.checkpoint().toFile()));
    }

    /** Spark's logs have a file for each batch, named by its number, with {@code .compact} after every tenth. */
    private static int entries(Path log) throws IOException {
        return Disk.visible(log).stream()
                .map(entry -> Disk.name(entry).replace(".compact", ""))
                .filter(name -> name.matches("\\d+"))
                .mapToInt(name -> Integer.parseInt(name) + 1)
                .max()
                .orElse(0);
    }
}
