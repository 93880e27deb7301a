package tidemark.flink.logs;

import static org.apache.flink.table.api.Expressions.$;
import static org.apache.flink.table.api.Expressions.call;
import static org.apache.flink.table.api.Expressions.callSql;
import static org.apache.flink.table.api.Expressions.lit;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import javax.annotation.Nullable;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.api.ApiExpression;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.util.ParameterTool;

/**
 * TP 10 in Flink's Table API: an alert on the error rate of each endpoint and minute, from lines such as
 *
 * <pre>2024-01-15T08:22:03.120 ERROR endpoint=/payment status=503 latency_ms=812 zone=161</pre>
 */
public final class TableLogs {
    public static void main(String[] args) throws Exception {
        ParameterTool options = ParameterTool.fromArgs(args);
        TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
        // A reader that has no file would hold the watermark back, so there is one.
        tables.getConfig().set("parallelism.default", "1").set("execution.checkpointing.interval", "5 s");

        // source: unlike Spark's, it takes the files that wait in any order
        TableDescriptor.Builder files = TableDescriptor.forConnector("filesystem")
                .option("path", options.get("input", "stream/logs"))
                .option("source.monitor-interval", "1 s")
                .format("raw");

        // parse: a latency that is no number is null
        Schema.Builder columns = Schema.newBuilder()
                .column("line", "STRING")
                .columnByExpression("timestamp", "TO_TIMESTAMP(LEFT(line, 23), 'yyyy-MM-dd''T''HH:mm:ss.SSS')")
                .columnByExpression("endpoint", between(" endpoint=", " status="))
                .columnByExpression("status", "CAST(" + between(" status=", " ") + " AS INT)")
                .columnByExpression("latency", "TRY_CAST(" + between(" latency_ms=", " ") + " AS INT)");

        // watermark: a window closes on its last millisecond, so 1 ms more makes it wait as long as Spark's
        String delay = options.get("watermark", "INTERVAL '2' MINUTE");
        columns.watermark("timestamp", "`timestamp` - " + delay + " - INTERVAL '0.001' SECOND");
        tables.createTemporaryTable("logs", files.schema(columns.build()).build());

        // window: a table function adds the columns window_start and window_end
        String size = options.get("window", "INTERVAL '1' MINUTE");
        Table windows =
                tables.sqlQuery("SELECT * FROM TABLE(TUMBLE(TABLE logs, DESCRIPTOR(`timestamp`), " + size + "))");

        // aggregate: Flink's PERCENTILE interpolates, so p95 is a function of ours
        ApiExpression errors = callSql("status >= 500").then(1L, 0L).sum();
        Table counts = windows.groupBy($("window_start"), $("window_end"), $("endpoint"))
                .select(
                        $("window_start"),
                        $("window_end"),
                        $("endpoint"),
                        lit(1).count().as("requests"),
                        errors.as("errors"),
                        errors.cast(DataTypes.DOUBLE())
                                .dividedBy(lit(1).count())
                                .as("error_rate"),
                        call(Percentile95.class, $("latency")).as("p95_ms"));

        // alert
        double threshold = options.getDouble("threshold", 0.1);
        long minRequests = options.getLong("min-requests", 1);
        Table alerts = counts.addColumns($("error_rate")
                .isGreater(threshold)
                .and($("requests").isGreaterOrEqual(minRequests))
                .as("alert"));

        // sink: a file appears at a checkpoint. It is JSON, since Parquet would need Hadoop's client
        TableDescriptor sink = TableDescriptor.forConnector("filesystem")
                .option("path", options.get("out", "out/tp10") + "/windows")
                .option("sink.rolling-policy.rollover-interval", "1 s")
                .option("sink.rolling-policy.check-interval", "1 s")
                .format("json")
                .build();

        // start
        alerts.executeInsert(sink).await();
    }

    /** In SQL, a line's text after one mark, up to the next or to the end. */
    static String between(String start, String end) {
        return "SPLIT_INDEX(SPLIT_INDEX(line, '%s', 1), '%s', 0)".formatted(start, end);
    }

    /** How often each latency was seen. */
    public static final class Latencies {
        final Map<Integer, Long> counts = new HashMap<>();
    }

    /** The value of rank ceil(0.95 n). Its state is RAW, or the planner would convert it to a row for each record. */
    @FunctionHint(accumulator = @DataTypeHint(value = "RAW", bridgedTo = Latencies.class))
    public static final class Percentile95 extends AggregateFunction<Integer, Latencies> {
        @Override
        public Latencies createAccumulator() {
            return new Latencies();
        }

        public void accumulate(Latencies seen, @Nullable Integer latency) {
            if (latency != null) {
                seen.counts.merge(latency, 1L, Long::sum);
            }
        }

        public void merge(Latencies seen, Iterable<Latencies> others) {
            for (Latencies other : others) {
                other.counts.forEach((latency, count) -> seen.counts.merge(latency, count, Long::sum));
            }
        }

        @Override
        public @Nullable Integer getValue(Latencies seen) {
            long rank = (95
                                    * seen.counts.values().stream()
                                            .mapToLong(count -> count)
                                            .sum()
                            + 99)
                    / 100;
            for (var latency : new TreeMap<>(seen.counts).entrySet()) {
                rank -= latency.getValue();
                if (rank <= 0) {
                    return latency.getKey();
                }
            }
            return null;
        }
    }
}
