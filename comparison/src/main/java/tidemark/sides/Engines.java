package tidemark.sides;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.notation.Names;
import tidemark.side.Deployment;

/**
 * Which sides run, and where.
 *
 * @param names none for all the sides of a job
 * @param python the one whose PySpark runs a Python side
 * @param versions for the sides that name none of their own
 * @param timeout the longest that a side may go without progress
 */
public record Engines(
        List<String> names,
        int parallelism,
        @Nullable String sparkMaster,
        @Nullable String flinkCluster,
        String python,
        Map<Side.Engine, String> versions,
        Duration timeout) {
    public static final Engines LOCAL = new Engines(
            List.of(),
            1,
            null,
            null,
            Objects.requireNonNullElse(System.getenv("PYSPARK_PYTHON"), "python3"),
            Map.of(),
            Duration.ofMinutes(10));

    public Engines {
        if (parallelism < 1 || parallelism > Deployment.MOST_PARALLELISM) {
            throw new Refusal(
                    "--parallelism must be from 1 to " + Deployment.MOST_PARALLELISM + ", not " + parallelism + ".");
        }
        if (flinkCluster != null && !flinkCluster.matches("[^/\\s]+:\\d{1,5}")) {
            throw new Refusal("--flink-cluster takes the REST address as HOST:PORT, not '" + flinkCluster + "'.");
        }
    }

    public Engines naming(List<String> others) {
        return new Engines(others, parallelism, sparkMaster, flinkCluster, python, versions, timeout);
    }

    /** The options that give another command the same versions. */
    public String versionOptions() {
        return new TreeMap<>(versions)
                .entrySet().stream()
                        .map(each -> " --" + Names.of(each.getKey()) + "-version " + each.getValue())
                        .collect(Collectors.joining());
    }

    /** In the job's own order. */
    public List<Side> sides(Job job) {
        List<Side> named = names.stream()
                .map(name -> Names.parse("side", job.sides(), Side::name, name))
                .toList();
        return job.sides().stream()
                .filter(side -> names.isEmpty() || named.contains(side))
                .filter(job::isWrittenBy)
                .toList();
    }

    Deployment deployment(Side side) {

        return new Deployment(parallelism, side.engine() == Side.Engine.SPARK ? sparkMaster : flinkCluster);
    }
}
