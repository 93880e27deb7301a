package tidemark.sides;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.job.Side;
import tidemark.side.Deployment;
import tidemark.text.Refusal;

/**
 * Which sides run, and where.
 *
 * @param timeout the longest that a side may go without progress
 */
public record Engines(
        List<Side> sides,
        int parallelism,
        @Nullable String sparkMaster,
        @Nullable String flinkCluster,
        Duration timeout) {
    public static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(10);

    public Engines {
        if (sides.isEmpty()) {
            throw new Refusal("--sides names no side.");
        }
        if (parallelism < 1 || parallelism > Deployment.MOST_PARALLELISM) {
            throw new Refusal(
                    "--parallelism must be from 1 to " + Deployment.MOST_PARALLELISM + ", not " + parallelism + ".");
        }
        if (flinkCluster != null && !flinkCluster.matches("[^/\\s]+:\\d{1,5}")) {
            throw new Refusal("--flink-cluster takes the REST address as HOST:PORT, not '" + flinkCluster + "'.");
        }
        sides = Side.ALL.stream().filter(sides::contains).toList();
    }

    public static Engines local(List<Side> sides) {
        return new Engines(sides, 1, null, null, DEFAULT_TIMEOUT);
    }

    Deployment deployment(Side side) {
        return new Deployment(parallelism, side.engine() == Side.Engine.SPARK ? sparkMaster : flinkCluster);
    }
}
