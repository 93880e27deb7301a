package tidemark.flink.harness;

import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.client.deployment.ClusterClientJobClientAdapter;
import org.apache.flink.client.deployment.StandaloneClusterDescriptor;
import org.apache.flink.client.deployment.StandaloneClusterId;
import org.apache.flink.client.program.PackagedProgram;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.configuration.ConfigUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.core.execution.CheckpointType;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.client.JobStatusMessage;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import tidemark.collections.Lists;
import tidemark.side.Deployment;

/** An existing session cluster, reached by its REST address. Its machines must see the run folder at the same path. */
final class RemoteCluster implements Cluster {
    /** Enough to outlive a task manager. With checkpoints on, Flink would restart a failing job for ever. */
    private static final Configuration RESTARTS = Configuration.fromMap(
            Map.of("restart-strategy.type", "fixed-delay", "restart-strategy.fixed-delay.attempts", "10"));

    private final Configuration connection;

    private final RestClusterClient<String> client;

    RemoteCluster(String address, int parallelism) throws Exception {
        int colon = address.lastIndexOf(':');
        List<URL> jars = new ArrayList<>(PackagedProgram.newBuilder()
                .setJarFile(Deployment.jobJar().toFile())
                .build()
                .getJobJarAndDependencies());
        // A user's program may need these, which Flink does not bring.
        Stream.of(KafkaSource.class, ConsumerRecord.class)
                .forEach(type ->
                        jars.add(type.getProtectionDomain().getCodeSource().getLocation()));
        connection = Configuration.fromMap(Map.of(
                        "execution.target", "remote",
                        "rest.address", address.substring(0, colon),
                        "rest.port", address.substring(colon + 1),
                        "rest.retry.max-attempts", "2",
                        "rest.retry.delay", "1s"))
                .set(CoreOptions.DEFAULT_PARALLELISM, parallelism)
                .set(PipelineOptions.JARS, jars.stream().map(URL::toString).toList());
        client = new RestClusterClient<>(connection, "tidemark");
    }

    @Override
    public StreamExecutionEnvironment environment(Configuration job, List<String> jars) {
        Configuration configuration = new Configuration(connection);
        configuration.addAll(RESTARTS);
        configuration.addAll(job);
        configuration.set(
                PipelineOptions.JARS,
                Lists.join(configuration.getOptional(PipelineOptions.JARS).orElse(List.of()), jars));
        return new StreamExecutionEnvironment(
                configuration, Thread.currentThread().getContextClassLoader());
    }

    /** The cluster reads a stream graph with its own classes alone, and so cannot take one that holds our timer service. */
    @Override
    public JobClient submit(StreamExecutionEnvironment streams, StreamGraph job) throws Exception {

        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        JobGraph graph = job.getJobGraph(loader, new JobID());
        graph.addJars(ConfigUtils.decodeListFromConfig(streams.getConfiguration(), PipelineOptions.JARS, URL::new));
        JobID id = client.submitJob(graph).get();
        return new ClusterClientJobClientAdapter<>(
                new StandaloneClusterDescriptor(connection).retrieve(StandaloneClusterId.getInstance()), id, loader);
    }

    @Override
    public CompletableFuture<Long> checkpoint(JobID job) {
        return client.triggerCheckpoint(job, CheckpointType.CONFIGURED);
    }

    @Override
    public void cancelJobsNamed(String name) throws Exception {
        for (JobStatusMessage job : client.listJobs().get()) {
            if (job.getJobName().equals(name) && !job.getJobState().isGloballyTerminalState()) {
                client.cancel(job.getJobId()).get();
                client.requestJobResult(job.getJobId()).get();
            }
        }
    }

    @Override
    public void close() {
        client.close();
    }
}
