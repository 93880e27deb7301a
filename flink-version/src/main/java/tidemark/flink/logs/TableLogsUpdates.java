package tidemark.flink.logs;

import static org.apache.flink.table.api.Expressions.$;
import static org.apache.flink.table.api.Expressions.call;
import static org.apache.flink.table.api.Expressions.callSql;
import static org.apache.flink.table.api.Expressions.lit;

import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.ApiExpression;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import tidemark.flink.harness.FlinkJob;
import tidemark.logs.AlertRule;
import tidemark.logs.LogFormat;
import tidemark.logs.LogsJob;
import tidemark.logs.Request;

/**
 * TP 10 in Flink's Table API, in update and complete modes. A window aggregate never fires early, so this one only
 * assigns windows, and a plain {@code GROUP BY} emits each change. It keeps a window's state after its end.
 */
public final class TableLogsUpdates implements FlinkJob.InTable<LogsJob> {
    @Override
    public Table define(StreamTableEnvironment tables, Inputs inputs, LogsJob job) {
        // parse
        DataStream<Request> requests = inputs.lines().map(LogFormat::read);

        // watermark: in complete mode the clock emits none, so nothing is late
        DataStream<Request> timed = inputs.clock().withWatermark(requests, Request::time, job.watermarkDelay());
        tables.createTemporaryView("timed", timed, TableLogs.ROWTIME);

        // window: the bounds become text, or the planner would turn the GROUP BY back into a window aggregate
        Table windows = tables.sqlQuery("""
                SELECT CAST(window_start AS STRING) AS first, CAST(window_end AS STRING) AS after,
                       endpoint, status, latency
                FROM TABLE(%s)
                WHERE CURRENT_WATERMARK(window_time) IS NULL OR window_time > CURRENT_WATERMARK(window_time)
                """.formatted(TableLogs.windowOf(job.window())));

        // aggregate
        ApiExpression errors = callSql("status >= 500").then(1L, 0L).sum();
        Table counts = windows.groupBy($("first"), $("after"), $("endpoint"))
                .select(
                        $("first").cast(DataTypes.TIMESTAMP(3)).as("window_start"),
                        $("after").cast(DataTypes.TIMESTAMP(3)).as("window_end"),
                        $("endpoint"),
                        lit(1).count().as("requests"),
                        errors.as("errors"),
                        errors.cast(DataTypes.DOUBLE())
                                .dividedBy(lit(1).count())
                                .as("error_rate"),
                        call(Percentile95.class, $("latency")).as("p95_ms"));

        // alert
        AlertRule rule = job.alertRule();
        return counts.addColumns($("error_rate")
                .isGreater(rule.rate())
                .and($("requests").isGreaterOrEqual(rule.minRequests()))
                .as("alert"));
    }
}
