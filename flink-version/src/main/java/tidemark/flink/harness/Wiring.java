package tidemark.flink.harness;

import java.util.List;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraphGenerator;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.SimpleOperatorFactory;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.streaming.api.transformations.PhysicalTransformation;
import tidemark.flink.harness.clock.Progress;
import tidemark.flink.harness.clock.StepClock;
import tidemark.flink.harness.clock.StepSource;
import tidemark.flink.harness.sql.Feeds;
import tidemark.flink.harness.sql.WatermarkAssigners;
import tidemark.history.NotTried;
import tidemark.job.Clock;
import tidemark.job.Traits;
import tidemark.rows.Row;
import tidemark.side.Task;

/** Connects a task's job to its source, its clock and a tap. */
record Wiring(Task task, Progress progress) {
    enum Purpose {
        STEPS,
        DRAIN,
        BATCH_QUERY
    }

    /** Builds the job, and connects none of its outputs. */
    List<Output<?>> outputs(StreamExecutionEnvironment streams) throws Exception {
        return define(streams, feeds(streams, Purpose.STEPS));
    }

    /** Only what leads to the compared output runs, and so no sink of the job's own. */
    Output<?> connect(StreamExecutionEnvironment streams, Purpose purpose) throws Exception {
        int width = streams.getParallelism();
        Feeds feeds = feeds(streams, purpose);
        Output<?> output = task.output(define(streams, feeds)).in(streams);
        if (output.sink() != null) {
            task.notes().add(output.sink());
        }
        WallClock.requireWatermarks(streams.getConfiguration());
        fitSlots(streams, output.stream(), width);
        WatermarkAssigners.replaceIn(output.stream(), feeds);
        boolean shares = task.job().clock() == Clock.SHARED && RecordOrder.cannotMatter(task, output, feeds.clock());
        feeds.clock().settle(output.stream(), shares ? width : 1);
        streams.getTransformations().clear();
        DataStream<Row> rows = tap(output);
        if (purpose == Purpose.STEPS && task.job().has(Traits.Flag.WRITES_PARQUET)) {
            ParquetSink.attach(rows, output.schema(), task.folder().parquet());
        }
        return output;
    }

    private Feeds feeds(StreamExecutionEnvironment streams, Purpose purpose) {

        DataStream<String> lines = purpose == Purpose.BATCH_QUERY
                ? streams.fromSource(StepSource.allAtOnce(task.steps()), WatermarkStrategy.noWatermarks(), "steps")
                : StepSource.lines(streams, task, progress, purpose == Purpose.DRAIN);
        return new Feeds(task, lines, new StepClock(task, progress), purpose == Purpose.BATCH_QUERY);
    }

    /** A job that asked for more slots than the run has would wait for them in silence. */
    private void fitSlots(StreamExecutionEnvironment streams, DataStream<?> output, int most) {
        streams.setParallelism(most);
        for (Transformation<?> stage : output.getTransformation().getTransitivePredecessors()) {
            stage.setSlotSharingGroup(StreamGraphGenerator.DEFAULT_SLOT_SHARING_GROUP);
            if (stage.getParallelism() > most) {
                if (stage.isParallelismConfigured()) {
                    task.notes().add(new NotTried(NotTried.Kind.SETTING, "setParallelism"));
                }
                stage.setParallelism(most);
            }
        }
    }

    private List<Output<?>> define(StreamExecutionEnvironment streams, Feeds feeds) throws Exception {

        RuntimeExecutionMode mode = streams.getConfiguration().get(ExecutionOptions.RUNTIME_MODE);
        List<Output<?>> outputs = task.runner(FlinkJob.class).outputs(streams, feeds, task.job());
        if (streams.getConfiguration().get(ExecutionOptions.RUNTIME_MODE) != mode) {
            throw WallClock.batchMode();
        }
        return outputs;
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
            chainIfOurs(stage);
        }
        return rows;
    }

    /** Flink 1.20 would start a new task at each of our operators. */
    private static void chainIfOurs(Transformation<?> stage) {
        if (stage instanceof OneInputTransformation<?, ?> operator
                && operator.getOperatorFactory() instanceof SimpleOperatorFactory<?> factory
                && factory.getOperator().getClass().getName().startsWith(Wiring.class.getPackageName())) {
            operator.setChainingStrategy(ChainingStrategy.ALWAYS);
        }
    }
}
