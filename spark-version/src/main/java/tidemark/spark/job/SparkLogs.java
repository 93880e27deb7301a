package tidemark.spark.job;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.session_window;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.when;
import static org.apache.spark.sql.functions.window;

import java.time.Duration;
import java.util.function.Consumer;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.RelationalGroupedDataset;
import org.apache.spark.sql.Row;
import tidemark.job.Job;
import tidemark.job.Settings;
import tidemark.job.Window;
import tidemark.spark.SparkMain;

/** TP 10 in Spark Structured Streaming. The output mode belongs to the sink, so one query serves all three. */
public final class SparkLogs {
    private SparkLogs() {}

    public static void define(Dataset<Row> lines, Settings settings, Consumer<Dataset<Row>> sink) {
        // parse
        Dataset<Row> requests = Parsing.requests(lines);

        // watermark: Spark moves it between batches, never during one
        Dataset<Row> timed = requests.withWatermark("time", interval(settings.watermarkDelay()));

        // window
        RelationalGroupedDataset windows =
                timed.groupBy(windowOf(settings.window()).as("window"), col("endpoint"));

        // aggregate: percentile_disc is exact, which percentile_approx is not on large windows
        Dataset<Row> counts = windows.agg(
                count("*").as("requests"),
                sum(when(expr("status >= 500"), 1).otherwise(0)).as("errors"),
                expr("percentile_disc(0.95) WITHIN GROUP (ORDER BY latency)").as("p95"));

        sink.accept(counts.select(
                col("window.start").as("window_start"),
                col("window.end").as("window_end"),
                col("endpoint"),
                col("requests"),
                col("errors"),
                col("errors").divide(col("requests")).as("error_rate"),
                col("p95").cast("int").as("p95_ms")));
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
        SparkMain.runAlone(Job.LOGS, arguments);
    }
}
