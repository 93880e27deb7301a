package tidemark.flink.harness;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import tidemark.flink.clock.Progress;
import tidemark.flink.sink.ChangelogSink;
import tidemark.flink.sink.WindowSink;
import tidemark.format.Disk;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.job.Mode;
import tidemark.job.Settings;
import tidemark.result.BoroughRow;
import tidemark.result.Measure;
import tidemark.result.Results;
import tidemark.result.StepRow;
import tidemark.result.WindowRow;
import tidemark.schedule.Step;
import tidemark.side.Deployment;
import tidemark.side.Engine;
import tidemark.side.Task;

/** A job that follows the step folder. It is stopped by cancelling, so a finished run resumes like a killed one. */
final class FlinkRun implements Engine.Run {
    /** The textbook watermark moves every 200 ms. So many checkpoints after the last record, it has caught up. */
    private static final int CHECKPOINTS_FOR_THE_TIMER = 5;

    private final Cluster cluster;
    private final Task task;
    private final FlinkCheckpoint checkpoint;
    private final Wiring wiring;
    private final int parallelism;
    private final JobClient job;
    private final CompletableFuture<JobExecutionResult> ended;
    private List<Progress.StepCount> done = List.of();

    FlinkRun(Cluster cluster, Task task) throws Exception {
        this.cluster = cluster;
        this.task = task;
        String name = "tidemark " + task.folder();
        cluster.cancelJobsNamed(name);
        Path progress = task.work().resolve("progress");
        Disk.delete(progress);
        checkpoint = new FlinkCheckpoint(task);
        wiring = new Wiring(task, new Progress(progress.toUri()), new ChangelogSink(checkpoint.changelog()));
        StreamExecutionEnvironment streams =
                environment(checkpoint.configuration().set(PipelineOptions.NAME, name));
        parallelism = streams.getParallelism();
        wiring.connect(streams, true);
        job = cluster.submit(streams);
        ended = job.getJobExecutionResult();
    }

    @Override
    public int stepsDone() throws Exception {
        try {
            ended.get(10, TimeUnit.MILLISECONDS);
            throw new IllegalStateException("The job ended by itself");
        } catch (TimeoutException stillRunning) {
            done = wiring.progress()
                    .stepsDone(parallelism, task.settings().clock() == Clock.TEXTBOOK ? CHECKPOINTS_FOR_THE_TIMER : 0);
            return done.size();
        }
    }

    @Override
    public int firstStep() {
        return (int) done.stream().filter(Progress.StepCount::restored).count();
    }

    @Override
    public Results results(List<Step> steps, boolean last) throws Exception {
        if (last) {
            close();
            checkpoint.tidy();
        }
        List<StepRow> stepRows = steps.stream()
                .map(step -> new StepRow(
                        step,
                        done.get(step.number()).read(),
                        done.get(step.number()).watermark(),
                        null,
                        null))
                .toList();
        Settings settings = task.settings();
        ChangelogSink changelog = wiring.changelog();
        if (settings.job() == Job.TRIPS) {
            return Results.ofTrips(
                    stepRows,
                    changelog.read(steps, Mode.COMPLETE, BoroughRow::parse, BoroughRow::borough, BoroughRow::trips),
                    steps.isEmpty() ? List.of() : batchQuery());
        }
        if (!settings.appendsWindows()) {
            return Results.ofEmitted(
                    stepRows,
                    changelog.read(
                            steps,
                            settings.mode(),
                            Measure::parse,
                            each -> each.row().key(),
                            each -> each.row().requests()),
                    settings.alertRule());
        }
        List<WindowRow> open = steps.isEmpty() ? List.of() : openWindows(last);
        return Results.ofWindows(stepRows, new WindowSink(task).closed(), open, settings.alertRule());
    }

    /** Restores a copy of the job with a source that ends, and no checkpoints. Flink then flushes what was open. */
    private List<WindowRow> openWindows(boolean stopped) throws Exception {
        Path scratch = task.work().resolve("savepoint");
        String state = stopped
                ? FlinkCheckpoint.location(checkpoint.latest().orElseThrow())
                : job.triggerSavepoint(FlinkCheckpoint.location(scratch), SavepointFormatType.CANONICAL)
                        .get();
        runToEnd(wiring, new Configuration().set(StateRecoveryOptions.SAVEPOINT_PATH, state));
        Disk.delete(scratch);
        return new WindowSink(task).takeOpen();
    }

    private List<BoroughRow> batchQuery() throws Exception {
        Path scratch = task.work().resolve("batch-query");
        Disk.delete(scratch);
        ChangelogSink sink = new ChangelogSink(scratch);
        runToEnd(
                new Wiring(task, wiring.progress(), sink),
                new Configuration().set(ExecutionOptions.RUNTIME_MODE, RuntimeExecutionMode.BATCH));
        return sink.readFinal(BoroughRow::parse);
    }

    private void runToEnd(Wiring bounded, Configuration configuration) throws Exception {
        StreamExecutionEnvironment streams = environment(configuration.set(CoreOptions.DEFAULT_PARALLELISM, 1));
        streams.getCheckpointConfig().disableCheckpointing();
        bounded.connect(streams, false);
        cluster.submit(streams).getJobExecutionResult().get();
    }

    private StreamExecutionEnvironment environment(Configuration configuration) {
        return cluster.environment(configuration
                .set(PipelineOptions.OBJECT_REUSE, true)
                .set(PipelineOptions.MAX_PARALLELISM, Deployment.MOST_PARALLELISM));
    }

    @Override
    public void close() {
        if (!ended.isDone()) {
            job.cancel().join();
            ended.exceptionally(cancelled -> null).join();
        }
    }
}
