package tidemark.side;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where an engine runs.
 *
 * @param cluster a Spark master's URL or a Flink cluster's {@code host:port}; null for an engine inside this JVM
 */
public record Deployment(int parallelism, @Nullable String cluster) {
    public static final int MOST_PARALLELISM = 128;
    public static final String JOB_JAR_PROPERTY = "tidemark.jobJar";

    /** The jar to send to a cluster. The comparison names it when it starts a side. */
    public static Path jobJar() {
        return Path.of(requireNonNull(System.getProperty(JOB_JAR_PROPERTY), JOB_JAR_PROPERTY));
    }

    public static Deployment fromArguments(String... arguments) {
        return new Deployment(Integer.parseInt(arguments[0]), arguments.length > 1 ? arguments[1] : null);
    }

    public List<String> toArguments() {
        String width = Integer.toString(parallelism);
        return cluster == null ? List.of(width) : List.of(width, cluster);
    }
}
