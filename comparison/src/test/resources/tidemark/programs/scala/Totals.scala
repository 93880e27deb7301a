package shop

import org.apache.spark.sql.SparkSession
import org.apache.spark.sql.functions._

case class Order(store: String, cents: Long, ts: java.sql.Timestamp)

object Totals extends App {
  val spark = SparkSession.builder().master("yarn").getOrCreate()
  import spark.implicits._

  spark.readStream
    .schema("store string, cents long, ts timestamp")
    .json("s3a://lake.invalid/orders")
    .as[Order]
    .map(order => order.copy(store = order.store.trim))
    .withWatermark("ts", args(0))
    .groupBy(window($"ts", "1 minute"), $"store")
    .agg(count("*").as("orders"), sum("cents").as("cents"))
    .select($"window.start".as("window_start"), $"store", $"orders", $"cents")
    .writeStream
    .format("delta")
    .start("s3a://lake.invalid/totals")
    .awaitTermination()
}
