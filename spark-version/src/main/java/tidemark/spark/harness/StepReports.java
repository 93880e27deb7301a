package tidemark.spark.harness;

import java.io.IOException;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StateOperatorProgress;
import org.apache.spark.sql.streaming.StreamingQueryListener;
import org.apache.spark.sql.streaming.StreamingQueryProgress;
import tidemark.history.Step;
import tidemark.side.Journal;
import tidemark.side.Task;

/** Keeps each batch's progress report on disk. Spark's own list holds the last 100, and none from before a restart. */
final class StepReports extends StreamingQueryListener {
    static final String READ = "lines read";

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
            if (task.journal().noted(step.number(), Journal.Figure.READ) == null) {
                save(
                        step.number(),
                        spark.read()
                                .text(PlainFileSystem.location(task.steps().file(step)))
                                .count());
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
            try {
                // At once, since Spark soon deletes the batch's entry.
                noteWatermark((int) progress.batchId());
            } catch (IOException triedAgainWithTheRest) {
                // Then it is reported, too.
            }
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
            int step = (int) progress.batchId();
            long dropped = 0;
            long held = 0;
            for (StateOperatorProgress state : progress.stateOperators()) {
                dropped += state.numRowsDroppedByWatermark();
                held += state.numRowsTotal();
            }
            task.journal().note(step, Journal.Figure.DROPPED_ROWS, dropped);
            task.journal().note(step, Journal.Figure.STATE_ROWS, held);
            Optional<Long> behind = Watermarks.behind(progress);
            if (behind.isPresent()) {
                task.journal().note(step, Journal.Figure.BEHIND_WATERMARK, behind.get());
            }
            Row counted = progress.observedMetrics().get(READ);
            save(step, counted == null ? progress.numInputRows() : counted.getLong(0));
            done = step + 1;
        }
        return done;
    }

    private void noteWatermark(int step) throws IOException {
        if (task.job().stepFormat().timed() && task.journal().noted(step, Journal.Figure.WATERMARK) == null) {
            task.journal().note(step, Journal.Figure.WATERMARK, checkpoint.watermark(step));
        }
    }

    /** The count goes last, and so tells that the report is whole. */
    private void save(int step, long read) throws IOException {
        noteWatermark(step);
        task.journal().note(step, Journal.Figure.READ, read);
    }
}
