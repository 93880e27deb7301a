package tidemark.flink.harness;

import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.minicluster.MiniClusterJobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Flink inside this JVM, started once for all its jobs, and listening on loopback only. */
public final class LocalCluster implements Cluster {
    private static final String LOOPBACK = "127.0.0.1";

    private final int parallelism;
    private final MiniCluster cluster;

    public LocalCluster(int parallelism) throws Exception {
        this.parallelism = parallelism;
        Configuration configuration = Configuration.fromMap(Map.of(
                "jobmanager.bind-host",
                LOOPBACK,
                "taskmanager.bind-host",
                LOOPBACK,
                "rest.bind-address",
                LOOPBACK,
                "rest.bind-port",
                "0",
                "web.submit.enable",
                "false",
                "security.delegation.tokens.enabled",
                "false",
                "taskmanager.memory.network.min",
                (16 + parallelism) + "m",
                "taskmanager.memory.network.max",
                (16 + parallelism) + "m",
                "slotmanager.requirement-check.delay",
                "0ms",
                "slotmanager.declare-need-resource.delay",
                "0ms"));
        // One slot more than the job's, for the short job that reads its open windows.
        cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(configuration)
                .setNumSlotsPerTaskManager(parallelism + 1)
                .build());
        cluster.start();
    }

    @Override
    public StreamExecutionEnvironment environment(Configuration job) {
        Configuration configuration = Configuration.fromMap(Map.of("restart-strategy.type", "none"))
                .set(CoreOptions.DEFAULT_PARALLELISM, parallelism);
        configuration.addAll(job);
        return new StreamExecutionEnvironment(configuration);
    }

    @Override
    public JobClient submit(StreamExecutionEnvironment streams) throws Exception {
        return new MiniClusterJobClient(
                cluster.submitJob(streams.getStreamGraph().getJobGraph()).get().getJobID(),
                cluster,
                getClass().getClassLoader(),
                MiniClusterJobClient.JobFinalizationBehavior.NOTHING);
    }

    @Override
    public void close() {
        cluster.closeAsync().join();
    }
}
