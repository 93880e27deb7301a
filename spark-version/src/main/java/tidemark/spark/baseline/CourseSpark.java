package tidemark.spark.baseline;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.percentile_approx;
import static org.apache.spark.sql.functions.regexp_extract;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.to_timestamp;
import static org.apache.spark.sql.functions.when;
import static org.apache.spark.sql.functions.window;

import java.nio.file.Path;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;

/**
 * TP 10 with the handout's choices and no tuning: four regular expressions a line, an approximate percentile and four
 * shuffle partitions. It takes an input and an output folder, and prints its closed windows, requests and errors.
 */
public final class CourseSpark {
    private static final String LINE = "^(\\S+)\\s+\\w+\\s+endpoint=(\\S+) status=(\\d+) latency_ms=(\\d+) zone=\\d+$";

    private CourseSpark() {}

    public static void main(String[] arguments) throws Exception {
        Path out = Path.of(arguments[1]);
        SparkSession spark = untuned();
        Column line = col("value");
        spark.readStream()
                .option("maxFilesPerTrigger", 3)
                .text(arguments[0])
                .select(
                        to_timestamp(regexp_extract(line, LINE, 1), "yyyy-MM-dd'T'HH:mm:ss.SSS")
                                .as("time"),
                        regexp_extract(line, LINE, 2).as("endpoint"),
                        regexp_extract(line, LINE, 3).cast("int").as("status"),
                        regexp_extract(line, LINE, 4).cast("int").as("latency"))
                .withWatermark("time", "2 minutes")
                .groupBy(window(col("time"), "1 minute"), col("endpoint"))
                .agg(
                        count("*").as("requests"),
                        sum(when(col("status").geq(500), 1).otherwise(0)).as("errors"),
                        percentile_approx(col("latency"), lit(0.95), lit(10_000))
                                .as("p95"))
                .withColumn("error_rate", col("errors").divide(col("requests")))
                .writeStream()
                .option("checkpointLocation", out.resolve("checkpoint").toString())
                .trigger(Trigger.AvailableNow())
                .start(out.resolve("parquet").toString())
                .awaitTermination();
        Row totals = spark.read()
                .parquet(out.resolve("parquet").toString())
                .agg(count("*"), sum("requests"), sum("errors"))
                .head();
        System.out.println(totals.mkString(" "));
        spark.stop();
    }

    /** All the cores, as in the course. Only the web interface and the address differ: off, and loopback. */
    static SparkSession untuned() {
        return SparkSession.builder()
                .master("local[*]")
                .config("spark.sql.shuffle.partitions", 4)
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .getOrCreate();
    }
}
