import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.window;

import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;

public class SparkOrders {
    public static void main(String[] arguments) throws Exception {
        SparkSession spark = SparkSession.builder()
                .master("local[1]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.sql.shuffle.partitions", 1)
                .getOrCreate();
        spark.readStream()
                .format("kafka")
                .option("kafka.bootstrap.servers", arguments[0])
                .option("subscribe", "orders")
                .option("startingOffsets", "earliest")
                .load()
                .selectExpr("string(key) AS store", "timestamp", "from_json(string(value), 'cents int').cents AS cents")
                .withWatermark("timestamp", "10 seconds")
                .groupBy(window(col("timestamp"), "10 seconds"), col("store"))
                .agg(expr("sum(cents) AS cents"))
                .selectExpr("to_json(struct(unix_millis(window.start) AS start, store, cents)) AS value")
                .writeStream()
                .format("kafka")
                .option("kafka.bootstrap.servers", arguments[0])
                .option("topic", "by-spark")
                .option("checkpointLocation", "checkpoint")
                .trigger(Trigger.AvailableNow())
                .start()
                .awaitTermination();
        spark.stop();
    }
}
