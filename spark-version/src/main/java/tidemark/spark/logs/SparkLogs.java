package tidemark.spark.logs;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.session_window;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.when;
import static org.apache.spark.sql.functions.window;

import java.time.Duration;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.RelationalGroupedDataset;
import org.apache.spark.sql.Row;
import tidemark.logs.AlertRule;
import tidemark.logs.LogsJob;
import tidemark.logs.Window;
import tidemark.spark.harness.SparkEngine;
import tidemark.spark.harness.SparkJob;

/** TP 10 in Spark Structured Streaming. The output mode belongs to the sink, so one query serves all three. */
public final class SparkLogs implements SparkJob.Query<LogsJob> {
    @Override
    public Dataset<Row> define(Inputs inputs, LogsJob job) {
        // parse: an endpoint may hold anything, so it is the bytes from the 40th up to the last status
        Dataset<Row> requests = inputs.lines()
                .withColumn("last", expr("substring_index(value, ' status=', -1)"))
                .withColumn("rest", expr("substring(binary(value), 40)"))
                .selectExpr(
                        "CAST(substring_index(value, ' ', 1) AS TIMESTAMP) AS time",
                        "string(substring(rest, 1, length(rest) - octet_length(last) - 8)) AS endpoint",
                        "CAST(substring_index(last, ' ', 1) AS INT) AS status",
                        "try_cast(substring_index(substring_index(last, ' ', 2), '=', -1) AS INT) AS latency");

        // watermark: Spark moves it between batches, never during one
        Dataset<Row> timed = requests.withWatermark("time", interval(job.watermarkDelay()));

        // window
        RelationalGroupedDataset windows = timed.groupBy(windowOf(job.window()).as("window"), col("endpoint"));

        // aggregate: percentile_disc is exact, which percentile_approx is not on large windows
        Dataset<Row> counts = windows.agg(
                        count("*").as("requests"),
                        sum(when(expr("status >= 500"), 1).otherwise(0)).as("errors"),
                        expr("percentile_disc(0.95) WITHIN GROUP (ORDER BY latency)")
                                .as("p95"))
                .selectExpr(
                        "window.start AS window_start",
                        "window.end AS window_end",
                        "endpoint",
                        "requests",
                        "errors",
                        "errors / requests AS error_rate",
                        "CAST(p95 AS INT) AS p95_ms");

        // alert
        AlertRule rule = job.alertRule();
        return counts.withColumn(
                "alert", col("error_rate").gt(rule.rate()).and(col("requests").geq(rule.minRequests())));
    }

    private static Column windowOf(Window shape) {
        if (shape instanceof Window.Session session) {
            return session_window(col("time"), interval(session.gap()));
        }
        if (shape instanceof Window.Sliding sliding) {
            return window(col("time"), interval(sliding.size()), interval(sliding.slide()));
        }
        return window(col("time"), interval(((Window.Tumbling) shape).size()));
    }

    private static String interval(Duration duration) {
        return duration.toMillis() + " milliseconds";
    }

    public static void main(String[] arguments) throws Exception {
        SparkEngine.runAlone(LogsJob.COURSE, arguments);
    }
}
