package tidemark.flink.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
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
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.flink.harness.clock.Progress;
import tidemark.history.HistoryBuilder;
import tidemark.io.Disk;
import tidemark.job.Clock;
import tidemark.job.Traits;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.rows.Schema;
import tidemark.side.CrashPoint;
import tidemark.side.Deployment;
import tidemark.side.Engine;
import tidemark.side.Journal;
import tidemark.side.Task;

/** A job that follows the step folder. It is stopped by cancelling, so a finished run resumes like a killed one. */
final class FlinkRun implements Engine.Run {
    private static final long LOOK_EVERY_MILLIS = 3;

    /** The textbook watermark moves every 200 ms. So long after the last record, it has caught up. */
    private static final long TIMER_MILLIS = 500;

    /** Longer than a cluster takes to start a failed task again. */
    private static final Duration CHECKPOINT_PATIENCE = Duration.ofMinutes(3);

    /** What a drain may take beyond three times its run. Only Java can keep one from ending. */
    private static final Duration DRAIN_PATIENCE = Duration.ofSeconds(20);

    private final long started = System.nanoTime();
    private final String name;
    private final Cluster cluster;
    private final Task task;

    private final FlinkCheckpoint checkpoint;
    private final Progress progress;
    private final Output<?> output;
    private final int sinkTasks;
    private final JobClient job;
    private final CompletableFuture<JobExecutionResult> ended;
    private final Map<Path, List<Row>> filesRead = new HashMap<>();
    private int firstStep = -1;
    private long turnBegan = started;
    private long lastCheckpoint;
    private int done = -1;
    private @Nullable Instant failingSince;

    FlinkRun(Cluster cluster, Task task) throws Exception {
        this.cluster = cluster;
        this.task = task;
        name = "tidemark " + task.folder().root();
        cluster.cancelJobsNamed(name);
        progress = new Progress(task.folder().work().resolve(".progress").toUri(), task.journal());
        Disk.delete(Path.of(progress.folder()));

        checkpoint = new FlinkCheckpoint(task);
        Configuration configuration = checkpoint.configuration();
        if (!task.job().resumes(task.side())) {
            configuration.setString("restart-strategy.type", "none");
        }
        StreamExecutionEnvironment streams = environment(configuration);
        output = new Wiring(task, progress).connect(streams, Wiring.Purpose.STEPS);
        sinkTasks = output.stream().getParallelism() > 0 ? output.stream().getParallelism() : streams.getParallelism();
        job = submit(streams);
        ended = job.getJobExecutionResult();
    }

    private JobClient submit(StreamExecutionEnvironment streams) throws Exception {
        StreamGraph graph = streams.getStreamGraph();
        // A batch query has timers of its own kind.
        if (graph.getTimerServiceProvider() == null) {
            graph.setTimerServiceProvider(new TimerProvider(task.notes()));
        }
        return cluster.submit(streams, graph);
    }

    @Override
    public List<String> key() {
        return output.key();
    }

    @Override
    public Schema schema() {
        return output.schema();
    }

    @Override
    public HistoryBuilder.Emits emits() {
        return output.emits();
    }

    @Override
    public int stepsDone() throws Exception {
        if (ended.isDone()) {
            ended.get();
            throw new IllegalStateException("The job ended by itself");
        }
        Progress.Position position = progress.position();
        if (position != null && firstStep < 0) {
            firstStep = position.step();
            task.journal().forgetFrom(firstStep);
        }
        if (position != null && progress.isCommitted(sinkTasks, lastCheckpoint)) {
            done = position.step();
            if (position.read()) {
                endTurn(position);
                turnBegan = System.nanoTime();
                return done;
            }
        }
        // To look so often during a long step would take a tenth of a processor.
        long waited = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - turnBegan);
        Thread.sleep(Math.max(LOOK_EVERY_MILLIS, Math.min(waited / 50, 30)));
        return done;
    }

    private void endTurn(Progress.Position position) throws InterruptedException, ExecutionException {
        if (position.endsStep()) {
            CrashPoint.pass();
        }
        if (task.job().clock() == Clock.TEXTBOOK
                && task.steps().released(position.step() + 1).isEmpty()) {
            Thread.sleep(TIMER_MILLIS);
        }
        try {
            lastCheckpoint = cluster.checkpoint(job.getJobID()).get();
            failingSince = null;
        } catch (ExecutionException notNow) {
            failingSince = Objects.requireNonNullElse(failingSince, Instant.now());
            if (failingSince.plus(CHECKPOINT_PATIENCE).isBefore(Instant.now())) {
                throw notNow;
            }
            // A task is still starting, or has failed. The job then ends with the cause, or reads the step again.
            Thread.sleep(LOOK_EVERY_MILLIS);
        }
    }

    @Override
    public int firstStep() {
        return firstStep;
    }

    /** Restores a copy of the job with a source that ends. Flink then sends the last watermark of all. */
    @Override
    public void drain(Journal rows, Path scratch) throws Exception {
        Configuration restored = new Configuration()
                .set(
                        StateRecoveryOptions.SAVEPOINT_PATH,
                        FlinkCheckpoint.location(checkpoint.latest().orElseThrow()))
                .set(StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE, true);
        runToEnd(Wiring.Purpose.DRAIN, rows, restored);
    }

    @Override
    public void batchQuery(Journal rows) throws Exception {
        runToEnd(
                Wiring.Purpose.BATCH_QUERY,
                rows,
                new Configuration().set(ExecutionOptions.RUNTIME_MODE, RuntimeExecutionMode.BATCH));
    }

    private void runToEnd(Wiring.Purpose purpose, Journal rows, Configuration configuration) throws Exception {
        StreamExecutionEnvironment streams = environment(configuration.set(CoreOptions.DEFAULT_PARALLELISM, 1));
        streams.getCheckpointConfig().disableCheckpointing();
        Progress unread =
                new Progress(Path.of(rows.folder()).resolve(".progress").toUri(), rows);
        new Wiring(task, unread).connect(streams, purpose);
        JobClient copy = submit(streams);
        long patience =
                task.source().isJava() ? DRAIN_PATIENCE.toNanos() + 3 * (System.nanoTime() - started) : Long.MAX_VALUE;
        try {
            copy.getJobExecutionResult().get(patience, TimeUnit.NANOSECONDS);
        } catch (TimeoutException endless) {
            copy.cancel().get();
            throw new Refusal(Engine.ENDLESS_DRAIN, endless);
        }
    }

    @Override
    public Rows committed() throws IOException {
        return ParquetSink.committed(schema(), task.folder().parquet(), ended.isDone() ? new HashMap<>() : filesRead);
    }

    private StreamExecutionEnvironment environment(Configuration configuration) throws IOException {
        return cluster.environment(
                configuration
                        .set(PipelineOptions.NAME, name)
                        .set(PipelineOptions.OBJECT_REUSE, task.job().has(Traits.Flag.REUSES_OBJECTS))
                        .set(PipelineOptions.MAX_PARALLELISM, Deployment.MOST_PARALLELISM),
                task.compiled().jars().stream()
                        .map(jar -> jar.toUri().toString())
                        .toList());
    }

    @Override
    public void close() {
        if (!ended.isDone()) {
            job.cancel().exceptionally(endedMeanwhile -> null).join();
            ended.exceptionally(cancelled -> null).join();
            checkpoint.tidy();
        }
    }
}
