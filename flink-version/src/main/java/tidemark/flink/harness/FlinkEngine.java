package tidemark.flink.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.util.EnvironmentInformation;
import tidemark.flink.harness.clock.Progress;
import tidemark.history.Description;
import tidemark.side.Deployment;
import tidemark.side.Engine;
import tidemark.side.Task;

/** Flink, for any of its sides. */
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

    @Override
    public String version() {
        return EnvironmentInformation.getVersion();
    }

    @Override
    public Run start(Task task, Consumer<Path> repaired) throws Exception {
        return new FlinkRun(cluster, task);
    }

    @Override
    public List<Description.Output> describe(Task task) throws Exception {
        Progress unread = new Progress(task.scratch().toUri(), task.journal());
        return new Wiring(task, unread)
                .outputs(cluster.environment(new Configuration(), List.of())).stream()
                        .map(output -> new Description.Output(
                                output.names(), "", output.hasContract() ? output.key() : List.of(), output.schema()))
                        .toList();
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
