package shop;

import static org.apache.spark.sql.functions.*;

import org.apache.spark.sql.*;

/** Revenue per store and minute, with its plumbing in {@link OrderStreams}. */
public class SparkRevenue {
    public static void main(String[] args) throws Exception {
        SparkSession spark = SparkSession.builder().appName("revenue").getOrCreate();
        Dataset<Row> revenue = OrderStreams.read(spark, "orders")
                .withWatermark("ts", "1 minute")
                .groupBy(window(col("ts"), "1 minute"), col("store"))
                .agg(count("*").as("orders"), sum("cents").as("cents"))
                .selectExpr("window.start AS window_start", "store", "orders", "cents");
        OrderStreams.write(revenue, "revenue").awaitTermination();
        spark.stop();
    }
}
