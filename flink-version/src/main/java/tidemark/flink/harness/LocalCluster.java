package tidemark.flink.harness;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.ConfigUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.core.execution.CheckpointType;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.minicluster.MiniClusterJobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;

/** Flink inside this JVM, started once for all its jobs, and listening on loopback only. */
final class LocalCluster implements Cluster {
    private static final String LOOPBACK = "127.0.0.1";

    private final int parallelism;
    private final MiniCluster cluster;

    LocalCluster(int parallelism) throws Exception {
        this.parallelism = parallelism;
        Configuration configuration = new Configuration();
        List.of("jobmanager.bind-host", "taskmanager.bind-host", "rest.bind-address")
                .forEach(address -> configuration.setString(address, LOOPBACK));
        configuration.setString("rest.bind-port", "0");
        configuration.setString("web.submit.enable", "false");
        // As when the job was built. A fat jar may hold a second copy of a connector.
        configuration.setString("classloader.resolve-order", "parent-first");
        configuration.setString("security.delegation.tokens.enabled", "false");
        configuration.setString("taskmanager.memory.network.min", (16 + 2 * parallelism) + "m");
        configuration.setString("taskmanager.memory.network.max", (16 + 2 * parallelism) + "m");
        configuration.setString("taskmanager.memory.managed.size", "256m");
        configuration.setString("slotmanager.requirement-check.delay", "0ms");
        configuration.setString("slotmanager.declare-need-resource.delay", "0ms");
        // Room for two jobs, each with a slot more for its drain.
        cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(configuration)
                .setNumSlotsPerTaskManager(2 * (parallelism + 1))
                .build());
        cluster.start();
    }

    @Override
    public StreamExecutionEnvironment environment(Configuration job, List<String> jars) {
        Configuration configuration = Configuration.fromMap(Map.of("restart-strategy.type", "none"))
                .set(CoreOptions.DEFAULT_PARALLELISM, parallelism);
        configuration.addAll(job);
        return new StreamExecutionEnvironment(
                configuration.set(PipelineOptions.CLASSPATHS, jars),
                Thread.currentThread().getContextClassLoader());
    }

    @Override
    public JobClient submit(StreamExecutionEnvironment streams, StreamGraph job) throws Exception {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        JobGraph graph = job.getJobGraph(loader, new JobID());
        graph.setClasspaths(ConfigUtils.decodeListFromConfig(
                streams.getConfiguration(),
                PipelineOptions.CLASSPATHS,
                url -> URI.create(url).toURL()));
        return new MiniClusterJobClient(
                cluster.submitJob(graph).get().getJobID(),
                cluster,
                loader,
                MiniClusterJobClient.JobFinalizationBehavior.NOTHING);
    }

    @Override
    public CompletableFuture<Long> checkpoint(JobID job) {
        return cluster.triggerCheckpoint(job, CheckpointType.CONFIGURED);
    }

    @Override
    public void close() {
        cluster.closeAsync().join();
    }
}
