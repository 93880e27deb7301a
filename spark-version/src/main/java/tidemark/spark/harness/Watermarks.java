package tidemark.spark.harness;

import static org.apache.spark.sql.functions.count_if;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.functions.unix_millis;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF0;
import org.apache.spark.sql.catalyst.plans.logical.EventTimeWatermark;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.streaming.StreamingQueryProgress;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import tidemark.history.SideNotes;
import tidemark.side.Task;

/** Notes a query's watermarks, and counts the records that come behind them. Spark's own metric counts groups. */
record Watermarks(Task task) {
    private static final String BEHIND = "behind watermark ";

    /** The same query, with a count just under each watermark, where it keeps no filter from being pushed below that. */
    Dataset<Row> observed(Dataset<Row> query) {

        Column forLateRows = udf(new ForLateRows(task.folder().checkpoint().toUri()), DataTypes.LongType)
                .apply();
        AtomicInteger scans = new AtomicInteger();
        IdentityHashMap<Object, Integer> firstScans = new IdentityHashMap<>();
        return Plans.replace(query, node -> {
            if (!(node instanceof EventTimeWatermark watermark)) {
                return node;
            }
            note(watermark);
            int scan = scans.incrementAndGet();
            int first = firstScans.computeIfAbsent(Plans.identity(watermark), none -> scan);
            Column time = expr(watermark.eventTime().sql());
            Dataset<Row> below = Plans.rows(query.sparkSession(), watermark.child())
                    .observe(
                            BEHIND + first + " " + scan,
                            count_if(unix_millis(time.cast("timestamp")).lt(forLateRows)));
            return watermark.withNewChildInternal(below.queryExecution().analyzed());
        });
    }

    private void note(EventTimeWatermark watermark) {
        String inputs = Plans.nodes(watermark).stream()
                .filter(SubqueryAlias.class::isInstance)
                .map(node -> ((SubqueryAlias) node).alias())
                .filter(task.job().streams()::contains)
                .distinct()
                .sorted()
                .collect(Collectors.joining(", "));
        task.notes()
                .add(new SideNotes.Watermark(
                        task.job().streams().size() == 1 ? task.job().streams().get(0) : inputs,
                        watermark.eventTime().name(),
                        EventTimeWatermark.getDelayMs(watermark.delay())));
    }

    /** Empty for a query with no watermark. An input that is scanned twice counts once. */
    static Optional<Long> behind(StreamingQueryProgress batch) {
        Map<String, Long> counts = new HashMap<>();
        batch.observedMetrics().forEach((name, count) -> {
            if (name.startsWith(BEHIND)) {
                counts.merge(name.substring(0, name.lastIndexOf(' ')), count.getLong(0), Math::max);
            }
        });
        return counts.values().stream().reduce(Long::sum);
    }

    /** A batch tests its records against the watermark of the batch before it. Each task has its own copy of this. */
    private static final class ForLateRows implements UDF0<Long> {
        private final URI checkpoint;
        private transient @Nullable Long watermark;

        ForLateRows(URI checkpoint) {
            this.checkpoint = checkpoint;
        }

        @Override
        public Long call() throws IOException {
            if (watermark == null) {
                int batch = Tap.batch();
                watermark = batch == 0 ? 0 : SparkCheckpoint.watermark(Path.of(checkpoint), batch - 1);
            }
            return watermark;
        }
    }
}
