"""Revenue per store and minute, configured by the container's environment."""
import os

from pyspark.sql import SparkSession

spark = (
    SparkSession.builder.master(os.getenv("SPARK_MASTER", "local[*]"))
    .config("spark.sql.session.timeZone", "UTC")
    .getOrCreate()
)
options = {
    "kafka.bootstrap.servers": os.environ["KAFKA_BROKERS"],
    "subscribe": os.environ["ORDERS_TOPIC"],
    "maxOffsetsPerTrigger": os.getenv("MAX_OFFSETS", "10000"),
    "failOnDataLoss": "false",
}
schema = "order_id LONG, store STRING, cents LONG, ts TIMESTAMP"
(
    spark.readStream.format("kafka")
    .options(**options)
    .load()
    .selectExpr(f"from_json(CAST(value AS STRING), '{schema}') AS o")
    .select("o.*")
    .withWatermark("ts", os.getenv("WATERMARK", "10 minutes"))
    .createOrReplaceTempView("orders")
)
revenue = spark.sql(
    """
    SELECT window.start AS window_start, store, count(*) AS orders, sum(cents) AS cents
    FROM orders
    GROUP BY window(ts, '1 minute'), store
"""
)
query = revenue.writeStream.outputMode("append").format("console").start()
query.awaitTermination()
