package tidemark.spark.harness;

import static tidemark.spark.harness.PlainFileSystem.location;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.Trigger;
import tidemark.collections.Lists;
import tidemark.errors.Causes;
import tidemark.errors.Refusal;
import tidemark.history.NotTried;
import tidemark.job.Mode;
import tidemark.runfolder.Origins;
import tidemark.side.Engine;
import tidemark.side.Journal;
import tidemark.side.Task;

/** Connects a task's job to the step folder. */
record Wiring(Definition job, Task task) {
    private static final String DELTAS_FOR_SNAPSHOT = "spark.sql.streaming.stateStore.minDeltasForSnapshot";
    private static final int MOST_DRAIN_BATCHES = 30;

    SparkSession spark() {
        return job.session();
    }

    private SparkJob.Output output() {
        return task.output(job.outputs());
    }

    Dataset<Row> stream() {
        spark().conf().unset(DELTAS_FOR_SNAPSHOT);
        Dataset<Row> query = job.bound(
                output(),
                spark().readStream()
                        .option("maxFilesPerTrigger", 1)
                        .text(location(task.steps().path())));
        Lists.join(job.notTried(), output().notTried()).forEach(task.notes()::add);
        Mode own = output().effectiveMode();
        if (own != null && own != task.job().mode()) {
            task.notes().add(new NotTried(NotTried.Kind.SETTING, "outputMode"));
        }
        if (task.job().mode() == Mode.UPDATE
                && task.job().key().isEmpty()
                && output().groupingKey().isEmpty()) {
            throw new Refusal(
                    "it is in update mode and groups by nothing, so job.yaml needs 'key': the columns by which a row replaces an earlier one");
        }
        spark().sparkContext()
                .setLocalProperty(
                        StepLines.NOTES_PROPERTY, task.notes().folder().toString());
        WallClock.check(query.queryExecution().analyzed(), task.notes());
        SparkSessions.chooseStateStore(query);
        return new Watermarks(task).observed(query);
    }

    Dataset<Row> batch() {
        return job.bound(output(), spark().read().text(location(task.steps().path())));
    }

    /** Spark does not say on which record a task died. So halves of the step run as a batch query, until one record is left. */
    Optional<String> culprit(int step, Throwable failure) throws IOException {
        Path file = task.steps().released(step).orElse(null);
        List<String> suspects = file == null ? List.of() : Files.readAllLines(file);
        Predicate<List<String>> dies = lines -> {
            try {
                job.bound(
                                output(),
                                spark().createDataset(lines, Encoders.STRING()).toDF())
                        .write()
                        .format("noop")
                        .mode("overwrite")
                        .save();
                return false;
            } catch (Exception again) {
                return Causes.describe(again).equals(Causes.describe(failure));
            }
        };
        if (suspects.isEmpty() || dies.test(List.of())) {
            return Optional.empty();
        }
        while (suspects.size() > 1) {
            List<String> first = suspects.subList(0, suspects.size() / 2);
            suspects = dies.test(first) ? first : suspects.subList(first.size(), suspects.size());
        }
        return dies.test(suspects) ? Origins.of(task.layout(), task.job(), step, suspects.get(0)) : Optional.empty();
    }

    /** A query that writes nowhere, unless it is given another format. */
    DataStreamWriter<Row> writer(Dataset<Row> output, Path checkpoint) {
        return output.writeStream()
                .outputMode(task.job().mode().toString())
                .option("checkpointLocation", location(checkpoint))
                .format("noop");
    }

    /** Runs a batch on a copy of the checkpoint, with the watermark at the end of time, and more while timers set timers. */
    @SuppressWarnings("deprecation") // Its successor would go on to read the files that wait.
    void drain(Dataset<Row> stream, Journal output, Path scratch) throws Exception {
        new SparkCheckpoint(task).copyTo(scratch);
        // Spark's upkeep would write a snapshot into the copy, while that is being deleted.
        spark().conf().set(DELTAS_FOR_SNAPSHOT, Integer.MAX_VALUE);
        for (int round = 0; round < MOST_DRAIN_BATCHES; round++) {
            SparkCheckpoint.planDrain(scratch);
            StreamingQuery batch = writer(Tap.on(stream, output), scratch)
                    .trigger(Trigger.Once())
                    .start();
            batch.awaitTermination();
            if (Stream.of(batch.lastProgress().stateOperators())
                    .allMatch(state -> state.customMetrics().getOrDefault("numRegisteredTimers", 0L) == 0)) {
                return;
            }
        }
        throw new Refusal(Engine.ENDLESS_DRAIN);
    }
}
