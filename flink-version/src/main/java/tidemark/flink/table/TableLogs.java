package tidemark.flink.table;

import static org.apache.flink.table.api.Expressions.$;
import static org.apache.flink.table.api.Expressions.call;
import static org.apache.flink.table.api.Expressions.callSql;
import static org.apache.flink.table.api.Expressions.lit;
import static tidemark.flink.table.Tables.interval;

import java.util.function.Consumer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.expressions.Expression;
import tidemark.flink.FlinkMain;
import tidemark.flink.clock.StepClock;
import tidemark.flink.records.LogEvent;
import tidemark.flink.records.Parsing;
import tidemark.job.Job;
import tidemark.job.Settings;
import tidemark.job.Side;
import tidemark.job.Window;

/** TP 10 in Flink's Table API, in append mode. {@link TableLogsUpdates} has the other modes. */
public final class TableLogs {
    private TableLogs() {}

    public static void define(
            Tables tables, DataStream<String> lines, StepClock clock, Settings settings, Consumer<Table> sink) {
        // parse
        DataStream<LogEvent> requests = Parsing.requests(lines);

        // watermark: the table takes the clock's, as a WATERMARK clause would close windows 1 ms sooner than Spark
        tables.name("timed", tables.withSourceWatermark(clock.withWatermark(requests, settings)));

        // window: a table function adds the columns window_start and window_end
        Table windows = tables.query("SELECT * FROM TABLE(" + windowOf(settings.window()) + ")");

        // aggregate: Flink's PERCENTILE interpolates, so p95 is a function of ours
        Table counts = windows.groupBy($("window_start"), $("window_end"), $("endpoint"))
                .select(
                        $("window_start"),
                        $("window_end"),
                        $("endpoint"),
                        lit(1).count().as("requests"),
                        callSql("status >= 500").then(1L, 0L).sum().as("errors"),
                        call(Percentile95.class, $("latency")).as("p95_ms"));

        sink.accept(counts.addColumns(errorRate()));
    }

    static String windowOf(Window shape) {
        if (shape instanceof Window.Session session) {
            return "SESSION(TABLE timed PARTITION BY endpoint, DESCRIPTOR(rowtime), " + interval(session.gap()) + ")";
        }
        if (shape instanceof Window.Sliding sliding) {
            return "HOP(TABLE timed, DESCRIPTOR(rowtime), " + interval(sliding.slide()) + ", "
                    + interval(sliding.size()) + ")";
        }
        return "TUMBLE(TABLE timed, DESCRIPTOR(rowtime), " + interval(((Window.Tumbling) shape).size()) + ")";
    }

    static Expression errorRate() {
        return $("errors").cast(DataTypes.DOUBLE()).dividedBy($("requests")).as("error_rate");
    }

    public static void main(String[] arguments) throws Exception {
        FlinkMain.runAlone(Side.FLINK_TABLE, Job.LOGS, arguments);
    }
}
