package tidemark.spark.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tidemark.errors.Refusal;
import tidemark.io.Disk;
import tidemark.io.Json;
import tidemark.notation.Times;
import tidemark.side.Task;

/**
 * A query's four logs. For each batch, Spark lists its file in {@code sources}, plans it in {@code offsets}, names its
 * output in the sink's {@code _spark_metadata} and ends it in {@code commits}. A kill can fall between any two.
 */
record SparkCheckpoint(Task task) {
    static final String COMMITS = "commits";
    private static final Pattern WATERMARK = Pattern.compile("(\"batchWatermarkMs\":)(\\d+)");
    private static final long END_OF_TIME = Times.LAST + Duration.ofDays(1_000).toMillis();

    int stepsCommitted() throws IOException {
        return entries(log(COMMITS));
    }

    /**
     * Removes the two kinds of entry with which a restart would not give the results of an uninterrupted run.
     *
     * <p>A file that is listed and not planned would share its batch with the next file. A batch that the sink has
     * logged would be skipped, so its event times would never reach the watermark, and later batches would keep
     * records that they should drop.
     */
    void repair(Consumer<Path> repaired) throws IOException {
        Map<Path, Integer> firstUnfinished = Map.of(sources(), entries(log("offsets")), sink(), stepsCommitted());
        for (Map.Entry<Path, Integer> log : firstUnfinished.entrySet()) {
            for (Path entry : Disk.visible(log.getKey())) {
                if (batchOf(entry) >= log.getValue()) {
                    Files.delete(entry);
                    repaired.accept(entry);
                }
            }
        }
    }

    /** The watermark on which Spark closed windows in this step. */
    long watermark(int step) throws IOException {
        return watermark(task.folder().checkpoint(), step);
    }

    static long watermark(Path checkpoint, int step) throws IOException {
        return Long.parseLong(watermarkIn(checkpoint, step).group(2));
    }

    private static Matcher watermarkIn(Path checkpoint, int step) throws IOException {
        Path offsets = checkpoint.resolve("offsets").resolve(Integer.toString(step));
        Matcher watermark = WATERMARK.matcher(Files.readString(offsets));
        if (!watermark.find()) {
            throw new Refusal(offsets + " holds no watermark");
        }
        return watermark;
    }

    void copyTo(Path copy) throws IOException {
        // A running query deletes only what no restart needs.
        Disk.copy(task.folder().checkpoint(), copy);
        // Under the same id, Spark would stop the query that is running.
        Json.write(copy.resolve("metadata"), Map.of("id", UUID.randomUUID()));
    }

    /** Plans one more batch in such a copy: no new file, and a watermark past every window. */
    static void planDrain(Path copy) throws IOException {
        int next = entries(copy.resolve(COMMITS));
        Files.writeString(
                copy.resolve("offsets").resolve(Integer.toString(next)),
                watermarkIn(copy, next - 1).replaceFirst("$1" + END_OF_TIME));
    }

    /** Beside output that is ahead of its checkpoint, Spark would skip batches without a word. */
    void check() throws IOException {
        int committed = stepsCommitted();
        int planned = entries(log("offsets"));
        int written = entries(sink());
        int listed = entries(sources());
        if (planned < committed || planned > committed + 1 || written > planned || listed < planned) {
            throw new Refusal("its logs disagree: %s steps listed, %s planned, %s written and %s committed"
                    .formatted(listed, planned, written, committed));
        }
    }

    private Path log(String name) {
        return task.folder().checkpoint().resolve(name);
    }

    private Path sources() {
        return log("sources").resolve("0");
    }

    private Path sink() {
        return task.folder().parquet().resolve("_spark_metadata");
    }

    private static int entries(Path log) throws IOException {
        return Disk.visible(log).stream()
                        .mapToInt(SparkCheckpoint::batchOf)
                        .max()
                        .orElse(-1)
                + 1;
    }

    /** A log has a file for each batch, named by its number, with {@code .compact} after every tenth. */
    private static int batchOf(Path entry) {
        String name = Disk.name(entry).replace(".compact", "");
        return name.matches("\\d+") ? Integer.parseInt(name) : -1;
    }
}
