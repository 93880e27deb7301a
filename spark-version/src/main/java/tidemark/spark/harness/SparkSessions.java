package tidemark.spark.harness;

import java.io.IOException;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import tidemark.history.NotTried;
import tidemark.side.Task;

/** A session for each run, so that no script's views and settings, and no user's classes, reach the next. */
public final class SparkSessions {
    public static final String ZONE = "spark.sql.session.timeZone";

    public static final String INSTANTS = "spark.sql.datetime.java8API.enabled";
    private static final String STATE_STORE = "spark.sql.streaming.stateStore.providerClass";

    /** What the harness relies on, whatever a script sets. */
    private static final List<String> KEPT = List.of(
            "spark.sql.shuffle.partitions",
            "spark.sql.streaming.noDataMicroBatches.enabled",
            "spark.sql.streaming.checkpointFileManagerClass");

    private SparkSessions() {}

    static SparkSession of(SparkSession spark, Task task) throws IOException {
        SparkSession session = spark.newSession();
        session.conf().set(ZONE, task.job().zone().getId());
        // A query gets its times as instants. A program gets what Spark gives by default.
        session.conf().set(INSTANTS, true);
        UserJars.add(session, task.compiled().jars());
        SparkSession.setActiveSession(session);
        return session;
    }

    /** Once the job is defined. */
    static void settle(SparkSession session, List<NotTried> notes) {
        for (String key : KEPT) {
            String ours = session.sparkContext().getConf().get(key);
            if (!ours.equals(session.conf().get(key))) {
                notes.add(new NotTried(NotTried.Kind.SETTING, key));
                session.conf().set(key, ours);
            }
        }
    }

    /** {@code transformWithState} runs on RocksDB only, which starts more slowly. */
    static void chooseStateStore(Dataset<Row> output) {
        SparkSession session = output.sparkSession();
        if (output.queryExecution().analyzed().exists(node -> node.nodeName().startsWith("TransformWithState"))) {
            session.conf().set(STATE_STORE, "org.apache.spark.sql.execution.streaming.state.RocksDBStateStoreProvider");
        }
    }
}
