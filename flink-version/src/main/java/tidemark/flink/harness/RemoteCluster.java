package tidemark.flink.harness;

import java.net.URL;
import java.util.List;
import java.util.Map;
import org.apache.flink.client.program.PackagedProgram;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.runtime.client.JobStatusMessage;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import tidemark.side.Deployment;

/** An existing session cluster, reached by its REST address. Its machines must see the run folder at the same path. */
final class RemoteCluster implements Cluster {
    private final String address;
    private final Configuration connection;

    RemoteCluster(String address, int parallelism) throws Exception {
        this.address = address;
        int colon = address.lastIndexOf(':');
        List<URL> jars = PackagedProgram.newBuilder()
                .setJarFile(Deployment.jobJar().toFile())
                .build()
                .getJobJarAndDependencies();
        connection = Configuration.fromMap(Map.of(
                        "execution.target", "remote",
                        "rest.address", address.substring(0, colon),
                        "rest.port", address.substring(colon + 1),
                        "rest.retry.max-attempts", "2",
                        "rest.retry.delay", "1s",
                        "restart-strategy.type", "fixed-delay",
                        "restart-strategy.fixed-delay.attempts", "10"))
                .set(CoreOptions.DEFAULT_PARALLELISM, parallelism)
                .set(PipelineOptions.JARS, jars.stream().map(URL::toString).toList());
    }

    @Override
    public StreamExecutionEnvironment environment(Configuration job) {
        Configuration configuration = new Configuration(connection);
        configuration.addAll(job);
        return new StreamExecutionEnvironment(configuration);
    }

    @Override
    public void cancelJobsNamed(String name) throws Exception {
        try (RestClusterClient<String> client = new RestClusterClient<>(connection, address)) {
            for (JobStatusMessage job : client.listJobs().get()) {
                if (job.getJobName().equals(name) && !job.getJobState().isGloballyTerminalState()) {
                    client.cancel(job.getJobId()).get();
                    client.requestJobResult(job.getJobId()).get();
                }
            }
        }
    }
}
