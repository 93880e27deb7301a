package tidemark.spark.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StateOperatorProgress;
import org.apache.spark.sql.streaming.StreamingQueryListener;
import org.apache.spark.sql.streaming.StreamingQueryProgress;
import org.jspecify.annotations.Nullable;
import tidemark.format.Csv;
import tidemark.job.Job;
import tidemark.result.StepRow;
import tidemark.schedule.Step;
import tidemark.side.Task;

/** Keeps each batch's progress report on disk. Spark's own list holds the last 100, and none from before a restart. */
final class StepReports extends StreamingQueryListener {
    private final String queryName = "tidemark-" + UUID.randomUUID();
    private final BlockingQueue<StreamingQueryProgress> unsaved = new LinkedBlockingQueue<>();
    private final Task task;
    private final SparkCheckpoint checkpoint;
    private int done;

    StepReports(SparkSession spark, Task task, SparkCheckpoint checkpoint) throws IOException {
        this.task = task;
        this.checkpoint = checkpoint;
        done = checkpoint.stepsCommitted();
        // A kill can fall between a batch's commit and its report. Spark then counts that batch's file again.
        for (Step step : task.steps().released().subList(0, done)) {
            if (!Files.exists(file(step))) {
                save(
                        step,
                        spark.read()
                                .options(SparkRun.LITERAL_PATH)
                                .text(task.steps().file(step).toString())
                                .count(),
                        null,
                        null);
            }
        }
    }

    String queryName() {
        return queryName;
    }

    @Override
    public void onQueryProgress(QueryProgressEvent event) {
        StreamingQueryProgress progress = event.progress();
        if (queryName.equals(progress.name()) && progress.durationMs().containsKey("addBatch")) {
            unsaved.add(progress);
        }
    }

    @Override
    public void onQueryStarted(QueryStartedEvent event) {}

    @Override
    public void onQueryTerminated(QueryTerminatedEvent event) {}

    /** Waits briefly for a report, and returns the number of steps reported. */
    int awaitMore() throws InterruptedException, IOException {
        StreamingQueryProgress progress = unsaved.poll(100, TimeUnit.MILLISECONDS);
        if (progress != null) {
            List<StateOperatorProgress> state = List.of(progress.stateOperators());
            save(
                    task.steps().released().get((int) progress.batchId()),
                    progress.numInputRows(),
                    state.stream()
                            .mapToLong(StateOperatorProgress::numRowsDroppedByWatermark)
                            .sum(),
                    state.stream()
                            .mapToLong(StateOperatorProgress::numRowsTotal)
                            .sum());
            done = (int) progress.batchId() + 1;
        }
        return done;
    }

    List<StepRow> read(List<Step> steps) throws IOException {
        List<StepRow> rows = new ArrayList<>();
        for (Step step : steps) {
            rows.addAll(Csv.read(file(step), StepRow.COLUMNS, StepRow::parse));
        }
        return rows;
    }

    private void save(Step step, long read, @Nullable Long dropped, @Nullable Long stateRows) throws IOException {
        Long watermark = task.settings().job() == Job.LOGS ? checkpoint.watermark(step) : null;
        Csv.write(
                file(step), StepRow.COLUMNS, Stream.of(new StepRow(step, read, watermark, dropped, stateRows).cells()));
    }

    private Path file(Step step) {
        return task.work().resolve("step-" + step.number() + ".csv");
    }
}
