package tidemark.flink.harness.query;

import java.io.IOException;
import java.util.List;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.transformations.SourceTransformation;
import org.apache.flink.streaming.api.transformations.TimestampsAndWatermarksTransformation;
import tidemark.errors.Refusal;
import tidemark.flink.harness.FlinkJob;
import tidemark.flink.harness.Output;
import tidemark.flink.harness.sql.Feeds;
import tidemark.job.Job;
import tidemark.job.Source;
import tidemark.side.Task;
import tidemark.usercode.Mistake;

/** A user's DataStream job. */
public final class JavaSide implements FlinkJob {
    @Override
    public List<Output<?>> outputs(StreamExecutionEnvironment streams, Feeds feeds, Job job) throws IOException {
        Task task = feeds.task();
        Source source = job.source(task.side());
        DataStream<?> output = task.compiled().define(source, feeds.dataStreams(), DataStream.class);
        if (output.getTransformation().getTransitivePredecessors().stream()
                .anyMatch(TimestampsAndWatermarksTransformation.class::isInstance)) {
            throw Mistake.ownWatermark(source);
        }
        for (Transformation<?> stage : output.getTransformation().getTransitivePredecessors()) {
            if (stage instanceof SourceTransformation<?, ?, ?> own
                    && !own.getSource().getClass().getSimpleName().matches("StepSource|DataGeneratorSource")) {
                throw new Refusal("it reads the source " + own.getName()
                        + ", and none is ever opened. Make it an input in job.yaml");
            }
        }
        return List.of(Output.of(output, job, List.of(), null));
    }
}
