"""Revenue per store and minute, configured by conf/revenue.ini."""
import configparser

from pyspark.sql import SparkSession, functions as F

config = configparser.ConfigParser()
with open("conf/revenue.ini") as file:
    config.read_file(file)
kafka, job = config["kafka"], config["job"]

spark = SparkSession.builder.appName("revenue").getOrCreate()
spark.sparkContext.setLogLevel("WARN")

schema = "order_id LONG, store STRING, cents LONG, ts TIMESTAMP"
orders = (
    spark.readStream.format("kafka")
    .option("kafka.bootstrap.servers", kafka["brokers"])
    .option("subscribe", kafka["topic"])
    .option("startingOffsets", "earliest")
    .load()
    .select(F.from_json(F.col("value").cast("string"), schema).alias("order"))
    .select("order.*")
)
revenue = (
    orders.withWatermark("ts", job["watermark"])
    .groupBy(F.window("ts", job["window"]), "store")
    .agg(F.count("*").alias("orders"), F.sum("cents").alias("cents"))
    .select(F.col("window.start").alias("window_start"), "store", "orders", "cents")
)
(
    revenue.writeStream.format("parquet")
    .option("checkpointLocation", job["checkpoint"])
    .partitionBy("store")
    .trigger(processingTime="30 seconds")
    .start(job["output"])
    .awaitTermination()
)
