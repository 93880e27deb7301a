package tidemark.spark.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.streaming.state.StateStore;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.StreamingQueryException;
import tidemark.history.HistoryBuilder;
import tidemark.io.Disk;
import tidemark.job.Traits;
import tidemark.rows.Rows;
import tidemark.rows.Schema;
import tidemark.side.Engine;
import tidemark.side.Journal;
import tidemark.side.Task;
import tidemark.usercode.RecordFailure;

/** A job that follows the step folder, with one batch for each step. */
final class SparkRun implements Engine.Run {
    private final SparkSession spark;
    private final Task task;
    private final Wiring wiring;
    private final Dataset<Row> stream;
    private final int firstStep;
    private final StepReports reports;
    private final StreamingQuery query;
    private final Set<Path> filesRead = new HashSet<>();
    private final List<tidemark.rows.Row> rowsRead = new ArrayList<>();
    private final AtomicBoolean closed = new AtomicBoolean();

    SparkRun(Wiring wiring, Consumer<Path> repaired) throws Exception {
        this.wiring = wiring;
        spark = wiring.spark();
        task = wiring.task();
        stream = wiring.stream();
        SparkCheckpoint checkpoint = new SparkCheckpoint(task);

        checkpoint.repair(repaired);
        firstStep = checkpoint.stepsCommitted();
        task.journal().forgetFrom(firstStep);
        reports = new StepReports(spark, task, checkpoint);
        spark.streams().addListener(reports);
        DataStreamWriter<Row> writer = wiring.writer(
                        Tap.on(stream, task.journal()), task.folder().checkpoint())
                .queryName(reports.queryName());
        query = task.job().has(Traits.Flag.WRITES_PARQUET)
                ? writer.format("parquet")
                        .start(PlainFileSystem.location(task.folder().parquet()))
                : writer.start();
    }

    @Override
    public Schema schema() {
        return SparkRows.schema(stream.schema());
    }

    @Override
    public HistoryBuilder.Emits emits() {
        return switch (task.job().mode()) {
            case APPEND -> HistoryBuilder.Emits.CHANGES;
            case UPDATE -> HistoryBuilder.Emits.UPSERTS;
            case COMPLETE -> HistoryBuilder.Emits.TABLES;
        };
    }

    @Override
    public List<String> key() {
        return task.job().key();
    }

    @Override
    public int stepsDone() throws StreamingQueryException, InterruptedException, IOException {
        if (query.exception().isDefined()) {
            StreamingQueryException died = query.exception().get();
            Optional<String> record = wiring.culprit(new SparkCheckpoint(task).stepsCommitted(), died);
            if (record.isPresent()) {
                throw new RecordFailure(record.get(), died);
            }
            throw died;
        }
        int done = reports.awaitMore();
        PlainFileSystem.passOver(task.steps(), done);
        return done;
    }

    @Override
    public int firstStep() {
        return firstStep;
    }

    @Override
    public void drain(Journal output, Path scratch) throws Exception {
        wiring.drain(stream, output, scratch);
    }

    @Override
    public void batchQuery(Journal output) throws Exception {
        Tap.on(wiring.batch(), output).write().format("noop").mode("overwrite").save();
    }

    /** Spark reads only the files that its log names. Others, left by a crash, would mislead any other reader. */
    @Override
    public Rows committed() throws IOException {
        Path parquet = task.folder().parquet();
        DataFrameReader reader = spark.read().schema(stream.schema());
        Dataset<Row> rows = reader.parquet(PlainFileSystem.location(parquet));
        Set<Path> listed = Stream.of(rows.inputFiles())
                .map(uri -> parquet.resolve(uri.substring(uri.lastIndexOf('/') + 1)))
                .collect(Collectors.toSet());
        for (Path file : Disk.visible(parquet)) {
            if (Disk.name(file).startsWith("part-") && !listed.contains(file)) {
                Files.delete(file);
            }
        }
        if (closed.get() || filesRead.isEmpty()) {
            rowsRead.clear();
        } else {
            rows = reader.parquet(listed.stream()
                    .filter(file -> !filesRead.contains(file))
                    .map(PlainFileSystem::location)
                    .toArray(String[]::new));
        }
        filesRead.addAll(listed);
        Schema schema = schema();
        rows.collectAsList()
                .forEach(row ->
                        rowsRead.add(SparkRows.row(schema, row, task.job().zone())));
        return new Rows(schema, List.copyOf(rowsRead));
    }

    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        try {
            query.stop();
        } catch (TimeoutException stillRunning) {
            throw new IllegalStateException(stillRunning);
        } finally {
            PlainFileSystem.passOver(task.steps(), 0);
            spark.streams().removeListener(reports);
            // Its upkeep would go on writing to the checkpoint of a query that has stopped.
            StateStore.stop();
        }
    }
}
