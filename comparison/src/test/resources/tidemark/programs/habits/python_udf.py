"""Revenue per store and minute, with store names cleaned by a Python UDF."""
from pyspark.sql import SparkSession, functions as F

from order_utils import ORDER_SCHEMA, clean_store

spark = SparkSession.builder.appName("revenue").getOrCreate()
clean = F.udf(clean_store, "string")

revenue = (
    spark.readStream.schema(ORDER_SCHEMA)
    .option("maxFilesPerTrigger", 1)
    .json("/data/landing/orders/*.jsonl")
    .withColumn("store", clean("store"))
    .withWatermark("ts", "1 minute")
    .groupBy(F.window("ts", "1 minute"), "store")
    .agg(F.count("order_id").alias("orders"), F.sum("cents").alias("cents"))
    .select(F.col("window.start").alias("window_start"), "store", "orders", "cents")
)
query = revenue.writeStream.queryName("revenue").format("console").start()
try:
    query.awaitTermination()
except KeyboardInterrupt:
    query.stop()
