package tidemark.flink.table;

import static org.apache.flink.table.api.Expressions.$;
import static org.apache.flink.table.api.Expressions.call;
import static org.apache.flink.table.api.Expressions.lit;

import java.util.function.Consumer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.GroupWindow;
import org.apache.flink.table.api.Session;
import org.apache.flink.table.api.Slide;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.Tumble;
import org.apache.flink.table.api.WindowGroupedTable;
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
        Table timed = tables.withSourceWatermark(clock.withWatermark(requests, settings));

        // window
        WindowGroupedTable windows = timed.window(windowOf(settings.window())).groupBy($("w"), $("endpoint"));

        // aggregate: Flink's PERCENTILE interpolates, so p95 is a function of ours
        Table counts = windows.select(
                $("w").start().as("window_start"),
                $("w").end().as("window_end"),
                $("endpoint"),
                lit(1).count().as("requests"),
                $("status").isGreaterOrEqual(500).then(1L, 0L).sum().as("errors"),
                call(Percentile95.class, $("latency")).as("p95_ms"));

        sink.accept(counts.addColumns(
                $("errors").cast(DataTypes.DOUBLE()).dividedBy($("requests")).as("error_rate")));
    }

    private static GroupWindow windowOf(Window shape) {
        if (shape instanceof Window.Session session) {
            return Session.withGap(lit(session.gap().toMillis()).millis())
                    .on($("rowtime"))
                    .as("w");
        }
        if (shape instanceof Window.Sliding sliding) {
            return Slide.over(lit(sliding.size().toMillis()).millis())
                    .every(lit(sliding.slide().toMillis()).millis())
                    .on($("rowtime"))
                    .as("w");
        }
        return Tumble.over(lit(((Window.Tumbling) shape).size().toMillis()).millis())
                .on($("rowtime"))
                .as("w");
    }

    public static void main(String[] arguments) throws Exception {
        FlinkMain.runAlone(Side.FLINK_TABLE, Job.LOGS, arguments);
    }
}
