package tidemark.flink.harness;

import java.io.IOException;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.streaming.api.environment.LocalStreamEnvironment;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import tidemark.job.Refusal;
import tidemark.job.Side;
import tidemark.side.Deployment;
import tidemark.side.Engine;
import tidemark.side.Task;

/** Flink, for either of its two sides. */
public final class FlinkEngine implements Engine {
    private final Cluster cluster;

    private FlinkEngine(Cluster cluster) {
        this.cluster = cluster;
    }

    public static FlinkEngine deployed(Deployment deployment) throws Exception {
        String address = deployment.cluster();
        return new FlinkEngine(
                address == null
                        ? new LocalCluster(deployment.parallelism())
                        : new RemoteCluster(address, deployment.parallelism()));
    }

    /** Takes the cluster that {@code flink run} was given, and runs locally when nothing gave one. */
    public static FlinkEngine asSubmitted() throws Exception {
        boolean local = StreamExecutionEnvironment.getExecutionEnvironment() instanceof LocalStreamEnvironment;
        return new FlinkEngine(local ? new LocalCluster(1) : StreamExecutionEnvironment::getExecutionEnvironment);
    }

    @Override
    public String version() {
        return EnvironmentInformation.getVersion();
    }

    @Override
    public Run start(Task task) throws Exception {
        if (task.side() == Side.SPARK) {
            throw new Refusal("This jar holds the Flink sides: choose flink-datastream or flink-table.");
        }
        return new FlinkRun(cluster, task);
    }

    @Override
    public void checkCheckpoint(Task task) throws IOException {
        new FlinkCheckpoint(task).check();
    }

    @Override
    public void close() {
        cluster.close();
    }
}
