"""Revenue per store and minute, into a table of the catalog."""
from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.appName("revenue").enableHiveSupport().getOrCreate()
spark.sql("CREATE DATABASE IF NOT EXISTS gold")
spark.sql(
    """
    CREATE TABLE IF NOT EXISTS gold.revenue (
        window_start TIMESTAMP, store STRING, orders BIGINT, cents BIGINT
    ) USING parquet
"""
)

query = (
    spark.readStream.schema("order_id LONG, store STRING, cents LONG, ts TIMESTAMP")
    .json("hdfs://namenode.shop.invalid/landing/orders/")
    .withWatermark("ts", "1 minute")
    .groupBy(F.window("ts", "1 minute"), "store")
    .agg(F.count("*").alias("orders"), F.sum("cents").alias("cents"))
    .select(F.col("window.start").alias("window_start"), "store", "orders", "cents")
    .writeStream.outputMode("append")
    .option("checkpointLocation", "checkpoints/gold_revenue")
    .toTable("gold.revenue")
)
query.awaitTermination()
