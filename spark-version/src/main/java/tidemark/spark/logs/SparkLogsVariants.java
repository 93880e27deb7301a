package tidemark.spark.logs;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.count_if;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.session_window;
import static org.apache.spark.sql.functions.substring_index;
import static org.apache.spark.sql.functions.window;
import static tidemark.spark.logs.SparkLogs.between;
import static tidemark.spark.logs.SparkLogs.option;

import org.apache.spark.SparkConf;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.RelationalGroupedDataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamWriter;

/**
 * {@link SparkLogs} with sliding windows ({@code --slide}), sessions ({@code --gap}) or another {@code --mode}. Only its
 * window and its sink are different.
 */
public final class SparkLogsVariants {
    public static void main(String[] args) throws Exception {
        SparkConf conf = new SparkConf()
                .setIfMissing("spark.master", "local[*]")
                .setIfMissing("spark.sql.shuffle.partitions", "4")
                .set("spark.sql.session.timeZone", "UTC");
        SparkSession spark =
                SparkSession.builder().appName("TP 10").config(conf).getOrCreate();

        // source
        Dataset<Row> lines =
                spark.readStream().option("maxFilesPerTrigger", 3).text(option(args, "input", "stream/logs"));

        // parse
        Dataset<Row> requests = lines.select(
                        substring_index(col("value"), " ", 1).cast("timestamp").as("timestamp"),
                        between(" endpoint=", " status=").as("endpoint"),
                        between(" status=", " ").cast("int").as("status"),
                        between(" latency_ms=", " ").as("latency"))
                .withColumn("latency", expr("try_cast(latency AS INT)"));

        // watermark
        Dataset<Row> timed = requests.withWatermark("timestamp", option(args, "watermark", "2 minutes"));

        // window: Spark drops a late record before it can join a session
        String size = option(args, "window", "1 minute");
        String gap = option(args, "gap", "");
        Column shape = gap.isEmpty()
                ? window(col("timestamp"), size, option(args, "slide", size))
                : session_window(col("timestamp"), gap);
        RelationalGroupedDataset windows = timed.groupBy(shape.as("window"), col("endpoint"));

        // aggregate
        Dataset<Row> counts = windows.agg(
                        count("*").as("requests"),
                        count_if(expr("status >= 500")).as("errors"),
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
        double threshold = Double.parseDouble(option(args, "threshold", "0.1"));
        long minRequests = Long.parseLong(option(args, "min-requests", "1"));
        Dataset<Row> alerts = counts.withColumn(
                "alert", col("error_rate").gt(threshold).and(col("requests").geq(minRequests)));

        // sink: the mode belongs to the sink, so one query serves all three. Files take append mode only
        DataStreamWriter<Row> sink = alerts.writeStream()
                .queryName("windows")
                .outputMode(option(args, "mode", "append"))
                .format("console");

        // start
        sink.start().awaitTermination();
    }
}
