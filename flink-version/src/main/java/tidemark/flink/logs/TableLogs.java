package tidemark.flink.logs;

import static org.apache.flink.table.api.Expressions.$;
import static org.apache.flink.table.api.Expressions.call;
import static org.apache.flink.table.api.Expressions.callSql;
import static org.apache.flink.table.api.Expressions.lit;
import static org.apache.flink.table.api.Expressions.sourceWatermark;
import static tidemark.flink.harness.sql.InputTables.interval;

import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.ApiExpression;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import tidemark.flink.harness.FlinkEngine;
import tidemark.flink.harness.FlinkJob;
import tidemark.job.Side;
import tidemark.logs.AlertRule;
import tidemark.logs.LogFormat;
import tidemark.logs.LogsJob;
import tidemark.logs.Request;
import tidemark.logs.Window;

/** TP 10 in Flink's Table API, in append mode. {@link TableLogsUpdates} has the other modes. */
public final class TableLogs implements FlinkJob.InTable<LogsJob> {
    /** Adds the column {@code rowtime}, with a stream's own timestamps and watermark. */
    static final Schema ROWTIME = Schema.newBuilder()
            .columnByMetadata("rowtime", DataTypes.TIMESTAMP_LTZ(3))
            .watermark("rowtime", sourceWatermark())
            .build();

    @Override
    public Table define(StreamTableEnvironment tables, Inputs inputs, LogsJob job) {
        // parse
        DataStream<Request> requests = inputs.lines().map(LogFormat::read);

        // watermark: the table takes the clock's, as a WATERMARK clause would close windows 1 ms sooner than Spark
        DataStream<Request> timed = inputs.clock().withWatermark(requests, Request::time, job.watermarkDelay());
        tables.createTemporaryView("timed", Sessions.dropLateBeforeMerging(timed, job), ROWTIME);

        // window: a table function adds the columns window_start and window_end
        Table windows = tables.sqlQuery("SELECT * FROM TABLE(" + windowOf(job.window()) + ")");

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
        AlertRule rule = job.alertRule();
        return counts.addColumns($("error_rate")
                .isGreater(rule.rate())
                .and($("requests").isGreaterOrEqual(rule.minRequests()))
                .as("alert"));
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

    public static void main(String[] arguments) throws Exception {
        FlinkEngine.runAlone(Side.FLINK_TABLE, LogsJob.COURSE, arguments);
    }
}
