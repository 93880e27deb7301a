package tidemark.spark.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.Trigger;
import tidemark.job.Job;
import tidemark.side.Engine;
import tidemark.side.Journal;
import tidemark.side.Task;
import tidemark.text.Refusal;

/** Connects a task's job to the step folder. */
record Wiring(SparkSession spark, Task task) {
    private static final String DELTAS_FOR_SNAPSHOT = "spark.sql.streaming.stateStore.minDeltasForSnapshot";
    private static final int MOST_DRAIN_BATCHES = 30;

    /** With no scheme, a path would go to Hadoop's default file system, which on a cluster is not the local one. */
    static String location(Path path) {
        return new org.apache.hadoop.fs.Path(path.toUri()).toString();
    }

    Dataset<Row> stream() throws IOException, ReflectiveOperationException {
        Dataset<Row> query = define(spark.readStream()
                .option("maxFilesPerTrigger", 1)
                .text(location(task.steps().path())));
        WallClock.check(query.queryExecution().analyzed(), task.notes());
        return new Watermarks(task).observed(query);
    }

    Dataset<Row> batch() throws IOException, ReflectiveOperationException {
        return define(spark.read().text(location(task.steps().path())));
    }

    @SuppressWarnings("unchecked") // A job names the code that takes it.
    private Dataset<Row> define(Dataset<Row> lines) throws IOException, ReflectiveOperationException {
        Map<String, Dataset<Row>> tables = new HashMap<>();
        task.layout().readTables(task.job()).forEach((name, rows) -> tables.put(name, SparkRows.table(spark, rows)));
        SparkJob<Job> code = task.code(SparkJob.class);
        Dataset<Row> output = code.define(new SparkJob.Inputs(task, lines, tables), task.job());
        SparkSessions.settle(output, task.notes());
        return output;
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
        spark.conf().set(DELTAS_FOR_SNAPSHOT, Integer.MAX_VALUE);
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
