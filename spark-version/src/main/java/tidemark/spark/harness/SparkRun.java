package tidemark.spark.harness;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.streaming.state.StateStore;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.types.StructType;
import tidemark.format.Disk;
import tidemark.job.Job;
import tidemark.job.Mode;
import tidemark.job.Settings;
import tidemark.result.BoroughRow;
import tidemark.result.Measure;
import tidemark.result.Results;
import tidemark.result.StepRow;
import tidemark.schedule.Step;
import tidemark.side.Engine;
import tidemark.side.Task;
import tidemark.spark.job.SparkLogs;
import tidemark.spark.job.SparkTrips;

/** A job wired to the step folder and to its sink, and running. */
final class SparkRun implements Engine.Run {
    /** Spark would otherwise take brackets and stars in the run folder's path for a pattern. */
    static final Map<String, String> LITERAL_PATH = Map.of("__globPaths__", "false");

    private final SparkSession spark;
    private final Task task;
    private final SparkCheckpoint checkpoint;
    private final StepReports reports;
    private final int firstStep;
    private final StreamingQuery query;

    SparkRun(SparkSession spark, Task task) throws IOException {
        this.spark = spark;
        this.task = task;
        checkpoint = new SparkCheckpoint(spark, task);
        checkpoint.forgetUncommittedOutput();
        firstStep = checkpoint.stepsCommitted();
        reports = new StepReports(spark, task, checkpoint);
        spark.streams().addListener(reports);
        query = start(spark, task, reports.queryName());
    }

    private static StreamingQuery start(SparkSession spark, Task task, String name) throws IOException {
        // A stream's path is always a pattern, whatever the options say.
        String steps = task.steps()
                .path()
                .toString()
                .replace(File.separatorChar, '/')
                .replaceAll("[\\[\\]{}*?\\\\]", "\\\\$0");
        Dataset<Row> lines = spark.readStream().option("maxFilesPerTrigger", 1).text(steps);
        Dataset<Row> output = define(lines, task);
        DataStreamWriter<Row> writer = output.writeStream()
                .queryName(name)
                .option("checkpointLocation", task.checkpoint().toString());
        try {
            if (task.settings().appendsWindows()) {
                return writer.outputMode("append")
                        .format("parquet")
                        .start(task.parquet().toString());
            }
            Mode mode = task.settings().job() == Job.TRIPS
                    ? Mode.COMPLETE
                    : task.settings().mode();
            VoidFunction2<Dataset<Row>, Long> sink = new BatchFiles(task)::write;
            return writer.outputMode(mode.toString()).foreachBatch(sink).start();
        } catch (TimeoutException earlierRunDidNotStop) {
            throw new IllegalStateException(earlierRunDidNotStop);
        }
    }

    private static Dataset<Row> define(Dataset<Row> lines, Task task) throws IOException {
        List<Dataset<Row>> output = new ArrayList<>();
        if (task.settings().job() == Job.LOGS) {
            SparkLogs.define(lines, task.settings(), output::add);
        } else {
            List<Row> zones = task.zones().boroughs().entrySet().stream()
                    .map(zone -> RowFactory.create(zone.getKey(), zone.getValue()))
                    .toList();
            StructType columns = new StructType().add("zone", "int").add("borough", "string");
            SparkTrips.define(lines, lines.sparkSession().createDataFrame(zones, columns), output::add);
        }
        return output.get(0);
    }

    @Override
    public int stepsDone() throws StreamingQueryException, InterruptedException, IOException {
        if (query.exception().isDefined()) {
            throw query.exception().get();
        }
        return reports.awaitMore();
    }

    @Override
    public int firstStep() {
        return firstStep;
    }

    @Override
    public Results results(List<Step> steps, boolean last) throws IOException {
        if (last) {
            close();
        }
        List<StepRow> stepRows = reports.read(steps);
        Settings settings = task.settings();
        BatchFiles batches = new BatchFiles(task);
        if (settings.job() == Job.TRIPS) {
            return Results.ofTrips(stepRows, batches.read(steps, BoroughRow.COLUMNS, BoroughRow::parse), batchQuery());
        }
        if (!settings.appendsWindows()) {
            return Results.ofEmitted(
                    stepRows, batches.read(steps, Measure.COLUMNS, Measure::parse), settings.alertRule());
        }
        if (steps.isEmpty()) {
            return Results.ofWindows(stepRows, List.of(), List.of(), settings.alertRule());
        }
        return Results.ofWindows(stepRows, closedWindows(), checkpoint.openWindows(), settings.alertRule());
    }

    private List<BoroughRow> batchQuery() throws IOException {
        Dataset<Row> lines =
                spark.read().options(LITERAL_PATH).text(task.steps().path().toString());
        return define(lines, task).collectAsList().stream().map(Rows::borough).toList();
    }

    /** Spark reads only the files that its log names. Others, left by a crash, would mislead any other reader. */
    private List<Measure> closedWindows() throws IOException {
        Dataset<Row> windows = spark.read()
                .options(LITERAL_PATH)
                .schema(Rows.MEASURE)
                .parquet(task.parquet().toString());
        Set<String> committed = Stream.of(windows.inputFiles())
                .map(uri -> uri.substring(uri.lastIndexOf('/') + 1))
                .collect(Collectors.toSet());
        for (Path file : Disk.visible(task.parquet())) {
            if (Disk.name(file).startsWith("part-") && !committed.contains(Disk.name(file))) {
                Files.delete(file);
            }
        }
        return windows.collectAsList().stream().map(Rows::measure).toList();
    }

    @Override
    public void close() {
        try {
            query.stop();
        } catch (TimeoutException stillRunning) {
            throw new IllegalStateException(stillRunning);
        } finally {
            spark.streams().removeListener(reports);
            // Its upkeep would go on writing to the checkpoint of a query that has stopped.
            StateStore.stop();
        }
    }
}
