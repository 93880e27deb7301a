"""Revenue per store and minute, into PostgreSQL."""
from pyspark.sql import SparkSession, functions as F

URL = "jdbc:postgresql://db.shop.invalid:5432/shop"


def save(batch, batch_id):
    if batch.isEmpty():
        return
    rows = batch.select(F.col("window.start").alias("window_start"), "store", "orders", "cents")
    rows.write.jdbc(URL, "revenue", mode="append", properties={"user": "etl"})


spark = SparkSession.builder.appName("revenue").getOrCreate()
schema = "order_id LONG, store STRING, cents LONG, ts TIMESTAMP"
(
    spark.readStream.format("kafka")
    .option("kafka.bootstrap.servers", "kafka.shop.invalid:9092")
    .option("subscribe", "orders")
    .load()
    .select(F.from_json(F.col("value").cast("string"), schema).alias("o"))
    .select("o.*")
    .withWatermark("ts", "1 minute")
    .groupBy(F.window("ts", "1 minute"), "store")
    .agg(F.count("*").alias("orders"), F.sum("cents").alias("cents"))
    .writeStream.foreachBatch(save)
    .option("checkpointLocation", "checkpoints/revenue")
    .start()
    .awaitTermination()
)
