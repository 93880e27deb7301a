package tidemark.flink.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.streaming.api.environment.LocalStreamEnvironment;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import tidemark.errors.Refusal;
import tidemark.flink.harness.clock.Progress;
import tidemark.history.Description;
import tidemark.job.BuiltIn;
import tidemark.job.Side;
import tidemark.side.Deployment;
import tidemark.side.Engine;
import tidemark.side.Standalone;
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
                        : RemoteCluster.at(address, deployment.parallelism()));
    }

    /** Runs a job with no comparison around it. */
    public static void runAlone(Side side, BuiltIn job, String[] arguments) throws Exception {
        Standalone.run(side, job, arguments, FlinkEngine::asSubmitted);
    }

    /** Takes the cluster that {@code flink run} was given, and runs locally when nothing gave one. */
    private static FlinkEngine asSubmitted() throws Exception {
        StreamExecutionEnvironment given = StreamExecutionEnvironment.getExecutionEnvironment();
        return new FlinkEngine(
                given instanceof LocalStreamEnvironment
                        ? new LocalCluster(1)
                        : new RemoteCluster(
                                Configuration.fromMap(given.getConfiguration().toMap()),
                                StreamExecutionEnvironment::getExecutionEnvironment));
    }

    @Override
    public String version() {
        return EnvironmentInformation.getVersion();
    }

    @Override
    public Run start(Task task, Consumer<Path> repaired) throws Exception {
        if (task.side().engine() != Side.Engine.FLINK) {
            throw new Refusal("This jar holds the Flink sides: choose flink-datastream or flink-table.");
        }
        return start(task, task.code(FlinkJob.class));
    }

    /** Runs this code, whichever the job names. */
    public Run start(Task task, FlinkJob<?> code) throws Exception {
        return new FlinkRun(cluster, task, code);
    }

    @Override
    public List<Description.Output> describe(Task task) throws Exception {
        Progress unread = new Progress(task.scratch().toUri(), task.journal());
        return new Wiring(task, task.code(FlinkJob.class), unread)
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
