"""Revenue per store and minute, from Kafka to Kafka."""
from pyspark.sql import SparkSession, functions as F

BROKERS = "kafka.shop.invalid:9092"
SCHEMA = "order_id LONG, store STRING, cents LONG, ts TIMESTAMP"

spark = SparkSession.builder.appName("revenue").getOrCreate()

revenue = (
    spark.readStream.format("kafka")
    .option("kafka.bootstrap.servers", BROKERS)
    .option("subscribe", "orders")
    .load()
    .select(F.from_json(F.col("value").cast("string"), SCHEMA).alias("o"))
    .select("o.*")
    .withWatermark("ts", "1 minute")
    .groupBy(F.window("ts", "1 minute"), "store")
    .agg(F.count("*").alias("orders"), F.sum("cents").alias("cents"))
    .select(F.col("window.start").alias("window_start"), "store", "orders", "cents")
)
query = (
    revenue.select(F.col("store").alias("key"), F.to_json(F.struct("*")).alias("value"))
    .writeStream.format("kafka")
    .option("kafka.bootstrap.servers", BROKERS)
    .option("topic", "revenue")
    .option("checkpointLocation", "checkpoints/revenue")
    .start()
)
print(f"Started {query.id}; {len(spark.streams.active)} active")
spark.streams.awaitAnyTermination()
