package tidemark.cli.options;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tidemark.job.Side;
import tidemark.report.Console;
import tidemark.sides.Engines;

/** Which sides run, and where. */
public final class EngineOptions {
    @Option(
            names = "--sides",
            split = ",",
            paramLabel = "SIDE",
            description =
                    "The sides to run. By default all: spark, flink-datastream and flink-table, or a folder's own.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    public List<String> sides = new ArrayList<>();

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            defaultValue = "10m",
            description = "The longest that a side may go without progress.")
    Duration timeout = Engines.LOCAL.timeout();

    @Option(
            names = "--parallelism",
            paramLabel = "N",
            description = "Spark's cores and shuffle partitions, and Flink's window tasks.")
    int parallelism = 1;

    @Option(
            names = "--spark-master",
            paramLabel = "URL",
            description = "Run Spark on this cluster, which must see the run folder.")
    @Nullable
    String sparkMaster;

    @Option(
            names = "--flink-cluster",
            paramLabel = "HOST:PORT",
            description = "Run Flink on this session cluster, which must see the run folder.")
    @Nullable
    public String flinkCluster;

    @Option(
            names = "--python",
            paramLabel = "PATH",
            description = "The Python whose PySpark runs a script. By default PYSPARK_PYTHON, or python3.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    String python = Engines.LOCAL.python();

    @Mixin
    VersionOptions versions;

    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    /** Does some work with the sides, which the topmost command hosts. Returns the exit status. */
    public int run(Console console, SidesHost.Work work) throws IOException {
        return run(console, Map.of(), work);
    }

    /** The same for an earlier run, on its versions unless others are given. */
    public int run(Console console, Map<Side.Engine, String> earlier, SidesHost.Work work) throws IOException {
        Map<Side.Engine, String> chosen = new HashMap<>(earlier);
        chosen.putAll(versions.byEngine());
        return ((SidesHost) command.root().userObject())
                .run(
                        new Engines(sides, parallelism, sparkMaster, flinkCluster, python, chosen, timeout),
                        VersionOptions.notesOn(console),
                        work)
                .exitCode();
    }
}
