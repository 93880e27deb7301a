package tidemark.flink.harness;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;

/** Where Flink jobs run. */
interface Cluster extends AutoCloseable {
    /** The jars are a user's own code, which the thread's class loader has too. */
    StreamExecutionEnvironment environment(Configuration job, List<String> jars);

    JobClient submit(StreamExecutionEnvironment streams, StreamGraph job) throws Exception;

    /** Takes a checkpoint now, and gives its id. */
    CompletableFuture<Long> checkpoint(JobID job);

    /** A job on a cluster outlives a side that is killed, and must not run beside the one that resumes it. */
    default void cancelJobsNamed(String name) throws Exception {}

    @Override
    void close();
}
