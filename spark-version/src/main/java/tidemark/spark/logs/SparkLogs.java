package tidemark.spark.logs;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.count_if;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.substring_index;
import static org.apache.spark.sql.functions.window;

import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.RelationalGroupedDataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamWriter;

/**
 * TP 10 in Spark Structured Streaming: an alert on the error rate of each endpoint and minute, from lines such as
 *
 * <pre>2024-01-15T08:22:03.120 ERROR endpoint=/payment status=503 latency_ms=812 zone=161</pre>
 */
public final class SparkLogs {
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

        // parse: a latency that is no number is null
        Dataset<Row> requests = lines.select(
                        substring_index(col("value"), " ", 1).cast("timestamp").as("timestamp"),
                        between(" endpoint=", " status=").as("endpoint"),
                        between(" status=", " ").cast("int").as("status"),
                        between(" latency_ms=", " ").as("latency"))
                .withColumn("latency", expr("try_cast(latency AS INT)"));

        // watermark: Spark moves it between batches, never during one
        Dataset<Row> timed = requests.withWatermark("timestamp", option(args, "watermark", "2 minutes"));

        // window
        RelationalGroupedDataset windows =
                timed.groupBy(window(col("timestamp"), option(args, "window", "1 minute")), col("endpoint"));

        // aggregate: percentile_disc is exact, which percentile_approx is not on large windows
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

        // sink: each window once, when the watermark has passed its end
        String out = option(args, "out", "out/tp10");
        DataStreamWriter<Row> sink = alerts.writeStream()
                .outputMode("append")
                .format("parquet")
                .option("path", out + "/windows")
                .option("checkpointLocation", out + "/checkpoint");

        // start
        sink.start().awaitTermination();
    }

    /** A line's text after one mark, up to the next or to the end. */
    static Column between(String start, String end) {
        return substring_index(substring_index(col("value"), start, -1), end, 1);
    }

    /** The word after {@code --name}, if that is among the arguments. */
    static String option(String[] args, String name, String usual) {
        int at = List.of(args).indexOf("--" + name);
        return at < 0 ? usual : args[at + 1];
    }
}
