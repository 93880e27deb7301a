package tidemark.flink.harness;

import java.util.List;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import tidemark.flink.harness.sql.Feeds;
import tidemark.job.Job;

/** Builds a side's job from its source file. */
public interface FlinkJob {
    List<Output<?>> outputs(StreamExecutionEnvironment streams, Feeds feeds, Job job) throws Exception;
}
