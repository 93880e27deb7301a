package tidemark.flink.logs;

import static org.apache.flink.table.api.Expressions.$;
import static org.apache.flink.table.api.Expressions.call;
import static org.apache.flink.table.api.Expressions.callSql;
import static org.apache.flink.table.api.Expressions.lit;
import static tidemark.flink.logs.TableLogs.between;

import org.apache.flink.table.api.ApiExpression;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.util.ParameterTool;
import tidemark.flink.logs.TableLogs.Percentile95;

/**
 * {@link TableLogs} with sliding windows ({@code --slide}), sessions ({@code --gap}) or another {@code --mode}. Only its
 * window and its sink are different.
 */
public final class TableLogsVariants {
    public static void main(String[] args) throws Exception {
        ParameterTool options = ParameterTool.fromArgs(args);
        TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
        tables.getConfig().set("parallelism.default", "1").set("execution.checkpointing.interval", "5 s");

        // source
        TableDescriptor.Builder files = TableDescriptor.forConnector("filesystem")
                .option("path", options.get("input", "stream/logs"))
                .option("source.monitor-interval", "1 s")
                .format("raw");

        // parse
        Schema.Builder columns = Schema.newBuilder()
                .column("line", "STRING")
                .columnByExpression("timestamp", "TO_TIMESTAMP(LEFT(line, 23), 'yyyy-MM-dd''T''HH:mm:ss.SSS')")
                .columnByExpression("endpoint", between(" endpoint=", " status="))
                .columnByExpression("status", "CAST(" + between(" status=", " ") + " AS INT)")
                .columnByExpression("latency", "TRY_CAST(" + between(" latency_ms=", " ") + " AS INT)");

        // watermark
        String delay = options.get("watermark", "INTERVAL '2' MINUTE");
        columns.watermark("timestamp", "`timestamp` - " + delay + " - INTERVAL '0.001' SECOND");
        tables.createTemporaryTable("logs", files.schema(columns.build()).build());

        // window: Spark tests a record's own session for lateness. Flink would first merge it into an open one
        String onTime = options.has("drop-before-merging")
                ? isOnTime("`timestamp` + " + options.get("gap") + " - INTERVAL '0.001' SECOND")
                : "TRUE";
        tables.createTemporaryView("timed", tables.sqlQuery("SELECT * FROM logs WHERE " + onTime));
        Table windows = inMode(options.get("mode", "append"), shape(options), tables);

        // aggregate
        ApiExpression errors = callSql("status >= 500").then(1L, 0L).sum();
        Table counts = windows.groupBy($("window_start"), $("window_end"), $("endpoint"))
                .select(
                        $("window_start").cast(DataTypes.TIMESTAMP(3)).as("window_start"),
                        $("window_end").cast(DataTypes.TIMESTAMP(3)).as("window_end"),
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

        // sink
        TableDescriptor sink = TableDescriptor.forConnector("print")
                .option("print-identifier", "windows")
                .build();

        // start
        alerts.executeInsert(sink).await();
    }

    private static String shape(ParameterTool options) {
        if (options.has("gap")) {
            return "SESSION(TABLE timed PARTITION BY endpoint, DESCRIPTOR(`timestamp`), " + options.get("gap") + ")";
        }
        String size = options.get("window", "INTERVAL '1' MINUTE");
        return "HOP(TABLE timed, DESCRIPTOR(`timestamp`), " + options.get("slide", size) + ", " + size + ")";
    }

    /**
     * Flink has no output modes, and a window aggregate never fires early. With its bounds as text it is a plain GROUP BY,
     * which emits each change, drops nothing by itself, and keeps a window's state after its end.
     */
    private static Table inMode(String mode, String shape, TableEnvironment tables) {
        if (mode.equals("append")) {
            return tables.sqlQuery("SELECT * FROM TABLE(" + shape + ")");
        }
        return tables.sqlQuery("""
        SELECT CAST(window_start AS STRING) AS window_start, CAST(window_end AS STRING) AS window_end,
               endpoint, status, latency
        FROM TABLE(%s)
        WHERE %s""".formatted(
                        shape,
                        mode.equals("update")
                                ? "CURRENT_WATERMARK(window_time) IS NULL OR window_time > CURRENT_WATERMARK(window_time)"
                                : "TRUE"));
    }

    private static String isOnTime(String lastMillisecond) {
        return "CURRENT_WATERMARK(`timestamp`) IS NULL OR " + lastMillisecond + " > CURRENT_WATERMARK(`timestamp`)";
    }
}
