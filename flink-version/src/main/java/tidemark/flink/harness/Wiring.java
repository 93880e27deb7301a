package tidemark.flink.harness;

import java.io.IOException;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraphGenerator;
import org.apache.flink.streaming.api.transformations.PhysicalTransformation;
import tidemark.flink.steps.Progress;
import tidemark.flink.steps.StepClock;
import tidemark.flink.steps.StepSource;
import tidemark.flink.tables.Feeds;
import tidemark.history.NotTried;
import tidemark.history.Row;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.side.Task;

/** Connects a task's job to its source, its clock and a tap. */
record Wiring(Task task, FlinkJob<?> code, Progress progress) {
    enum Purpose {
        STEPS,
        DRAIN,
        BATCH_QUERY
    }

    Output<?> connect(StreamExecutionEnvironment streams, Purpose purpose) throws IOException {
        int width = streams.getParallelism();
        int readers = task.job().clock() == Clock.SHARED && task.job().ignoresOrder() ? width : 1;
        DataStream<String> lines = purpose == Purpose.BATCH_QUERY
                ? streams.fromSource(StepSource.allAtOnce(task.steps()), WatermarkStrategy.noWatermarks(), "steps")
                : StepSource.lines(streams, task, progress, readers, purpose == Purpose.DRAIN);
        StepClock clock = new StepClock(task, progress, readers);
        Output<?> output = define(
                streams,
                new FlinkJob.Inputs(new Feeds(task, lines, clock), task.layout().readTables(task.job())));
        clock.settle(output.stream());
        WallClock.requireWatermarks(streams.getConfiguration());
        fitSlots(streams, width);
        DataStream<Row> rows = tap(output);
        if (purpose == Purpose.STEPS && task.job().writesParquet()) {
            ParquetSink.attach(rows, output.schema(), task.folder().parquet());
        }
        return output;
    }

    /** A job that asked for more slots than the run has would wait for them in silence. */
    private void fitSlots(StreamExecutionEnvironment streams, int most) {
        streams.setParallelism(most);
        for (Transformation<?> stage : streams.getTransformations().stream()
                .flatMap(last -> last.getTransitivePredecessors().stream())
                .toList()) {
            stage.setSlotSharingGroup(StreamGraphGenerator.DEFAULT_SLOT_SHARING_GROUP);
            if (stage.getParallelism() > most) {
                stage.setParallelism(most);
                task.notes().add(new NotTried(NotTried.Kind.SETTING, "setParallelism"));
            }
        }
    }

    @SuppressWarnings("unchecked") // A job names the code that takes it.
    private Output<?> define(StreamExecutionEnvironment streams, FlinkJob.Inputs inputs) throws IOException {
        RuntimeExecutionMode mode = streams.getConfiguration().get(ExecutionOptions.RUNTIME_MODE);
        Output<?> output = ((FlinkJob<Job>) code).output(streams, inputs, task.job());
        if (streams.getConfiguration().get(ExecutionOptions.RUNTIME_MODE) != mode) {
            throw WallClock.batchMode();
        }
        return output;
    }

    /**
     * The tap runs in the job's last tasks, so that it sees each key's rows in order. A restore finds state by an
     * operator's id, and those that Flink would make up depend on what follows the tap, so they are numbered here.
     */
    private <T> DataStream<Row> tap(Output<T> output) {
        DataStream<Row> rows = output.stream()
                .transform("tap", TypeInformation.of(Row.class), new Tap<>(output, task.job(), progress))
                .setParallelism(output.stream().getParallelism());
        int number = 0;
        for (Transformation<?> stage : rows.getTransformation().getTransitivePredecessors()) {
            if (stage instanceof PhysicalTransformation && stage.getUid() == null) {
                stage.setUid("stage-" + number++);
            }
        }
        return rows;
    }
}
