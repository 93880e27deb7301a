package tidemark.flink.table;

import static org.apache.flink.table.api.Expressions.$;
import static org.apache.flink.table.api.Expressions.call;
import static org.apache.flink.table.api.Expressions.callSql;
import static org.apache.flink.table.api.Expressions.lit;

import java.util.function.Consumer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Table;
import tidemark.flink.clock.StepClock;
import tidemark.flink.records.LogEvent;
import tidemark.flink.records.Parsing;
import tidemark.job.Settings;

/**
 * TP 10 in Flink's Table API, in update and complete modes. A window aggregate never fires early, so this one only
 * assigns windows, and a plain {@code GROUP BY} emits each change. It keeps a window's state after its end.
 */
public final class TableLogsUpdates {
    private TableLogsUpdates() {}

    public static void define(
            Tables tables, DataStream<String> lines, StepClock clock, Settings settings, Consumer<Table> sink) {
        // parse
        DataStream<LogEvent> requests = Parsing.requests(lines);

        // watermark: in complete mode the clock emits none, so nothing is late
        tables.name("timed", tables.withSourceWatermark(clock.withWatermark(requests, settings)));

        // window: the bounds become text, or the planner would turn the GROUP BY back into a window aggregate
        Table windows = tables.query("""
                SELECT CAST(window_start AS STRING) AS first, CAST(window_end AS STRING) AS after,
                       step, endpoint, status, latency
                FROM TABLE(%s)
                WHERE CURRENT_WATERMARK(window_time) IS NULL OR window_time > CURRENT_WATERMARK(window_time)
                """.formatted(TableLogs.windowOf(settings.window())));

        // aggregate
        Table counts = windows.groupBy($("first"), $("after"), $("endpoint"))
                .select(
                        $("first").cast(DataTypes.TIMESTAMP(3)).as("window_start"),
                        $("after").cast(DataTypes.TIMESTAMP(3)).as("window_end"),
                        $("endpoint"),
                        lit(1).count().as("requests"),
                        callSql("status >= 500").then(1L, 0L).sum().as("errors"),
                        call(Percentile95.class, $("latency")).as("p95_ms"),
                        $("step").max().as("step"));

        sink.accept(counts.addColumns(TableLogs.errorRate()));
    }
}
