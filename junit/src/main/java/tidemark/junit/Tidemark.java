package tidemark.junit;

import java.nio.file.Path;
import java.util.List;

/**
 * Where a test starts.
 *
 * <pre>
 * Tidemark.job("src/test/jobs/paid").assertAgrees();
 * Tidemark.programs(SparkRevenue.class, FlinkRevenue.class).input("orders", "src/test/orders").assertAgrees();
 * </pre>
 */
public final class Tidemark {
    private Tidemark() {}

    /** A folder with a {@code job.yaml}. */
    public static JobFolder job(String folder) {
        return new JobFolder(Path.of(folder), List.of());
    }

    /** Classes that have a {@code main}, as they are deployed. */
    public static Programs programs(Class<?> one, Class<?> other) {
        return new Programs(List.of(one, other));
    }
}
