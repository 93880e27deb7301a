package tidemark.job;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.notation.Names;

/**
 * One version of a job.
 *
 * @param kind is shared by the sides that load much the same classes
 * @param environment variables that its process has beside ours. They may be secrets
 * @param version of its engine, as {@code job.yaml} gives it; null for that of the run
 */
public record Side(
        String name,
        String title,
        Engine engine,
        String kind,
        Map<String, String> environment,
        @Nullable String version)
        implements Serializable {
    /** The kind of a PySpark side, which runs on the jars of the user's own PySpark. */
    public static final String PYSPARK = "py-spark";

    /** Tells that side's JVM which Python is the user's. */
    public static final String PYTHON_PROPERTY = "tidemark.python";

    /** Ends the kind of any other whole program. */
    public static final String PROGRAM = "-program";

    public enum Engine {
        SPARK,
        FLINK
    }

    public static final Side SPARK = new Side("spark", "Spark", Engine.SPARK, "tp-spark" + PROGRAM);
    public static final Side FLINK_DATASTREAM =
            new Side("flink-datastream", "Flink DataStream", Engine.FLINK, "tp-datastream" + PROGRAM);
    public static final Side FLINK_TABLE = new Side("flink-table", "Flink Table", Engine.FLINK, "tp-table" + PROGRAM);

    /** Those of a TP. */
    public static final List<Side> ALL = List.of(SPARK, FLINK_DATASTREAM, FLINK_TABLE);

    public Side(String name, String title, Engine engine, String kind) {
        this(name, title, engine, kind, Map.of(), null);
    }

    public boolean isProgram() {
        return kind.equals(PYSPARK) || kind.endsWith(PROGRAM);
    }

    public static Side parse(String name) {
        return Names.parse("side", ALL, Side::name, name);
    }

    @Override
    public String toString() {
        return name;
    }
}
