package tidemark.flink.harness.query;

import java.io.IOException;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.transformations.SourceTransformation;
import org.apache.flink.streaming.api.transformations.TimestampsAndWatermarksTransformation;
import tidemark.errors.Refusal;
import tidemark.flink.harness.FlinkJob;
import tidemark.job.Source;
import tidemark.side.Task;
import tidemark.userjob.FolderJob;

/** A user's DataStream job. */
public final class JavaSide implements FlinkJob.InDataStream<FolderJob> {
    @Override
    public DataStream<?> define(Inputs inputs, FolderJob job) throws IOException {
        Task task = inputs.feeds().task();
        Source source = job.sourceOf(task.side());
        DataStream<?> output = task.compiled().define(source, inputs.feeds().dataStreams(), DataStream.class);
        if (output.getTransformation().getTransitivePredecessors().stream()
                .anyMatch(TimestampsAndWatermarksTransformation.class::isInstance)) {
            throw FolderJob.ownWatermark(source);
        }
        for (Transformation<?> stage : output.getTransformation().getTransitivePredecessors()) {
            if (stage instanceof SourceTransformation<?, ?, ?> own
                    && !own.getSource().getClass().getSimpleName().matches("StepSource|DataGeneratorSource")) {
                throw new Refusal("it reads the source " + own.getName()
                        + ", and none is ever opened. Make it an input in job.yaml");
            }
        }
        return output;
    }
}
