"""CourseSpark in Python, for the benchmark: TP 10 with the handout's choices and no tuning.

It reads a folder to its end, by default stream/logs, and prints its closed windows, requests and errors.
"""

import sys

from pyspark.sql import SparkSession
from pyspark.sql import functions as F

LINE = r"^(\S+)\s+\w+\s+endpoint=(\S+) status=(\d+) latency_ms=(\d+) zone=\d+$"

spark = (
    SparkSession.builder.master("local[*]")
    .config("spark.sql.shuffle.partitions", 4)
    .config("spark.ui.enabled", False)
    .config("spark.driver.host", "127.0.0.1")
    .config("spark.driver.bindAddress", "127.0.0.1")
    .getOrCreate()
)
lines = spark.readStream.option("maxFilesPerTrigger", 3).text(sys.argv[1] if len(sys.argv) > 1 else "stream/logs")
requests = lines.select(
    F.to_timestamp(F.regexp_extract("value", LINE, 1), "yyyy-MM-dd'T'HH:mm:ss.SSS").alias("time"),
    F.regexp_extract("value", LINE, 2).alias("endpoint"),
    F.regexp_extract("value", LINE, 3).cast("int").alias("status"),
    F.regexp_extract("value", LINE, 4).cast("int").alias("latency"),
)
counts = (
    requests.withWatermark("time", "2 minutes")
    .groupBy(F.window("time", "1 minute"), "endpoint")
    .agg(
        F.count("*").alias("requests"),
        F.count_if(F.col("status") >= 500).alias("errors"),
        F.percentile_approx("latency", 0.95).alias("p95_ms"),
    )
)
windows = counts.selectExpr(
    "window.start AS window_start",
    "window.end AS window_end",
    "endpoint",
    "requests",
    "errors",
    "errors / requests AS error_rate",
    "p95_ms",
    "errors / requests > 0.1 AS alert",
)
sink = windows.writeStream.option("checkpointLocation", "out/checkpoint").trigger(availableNow=True)
sink.start("out/windows").awaitTermination()

print(*spark.read.parquet("out/windows").selectExpr("count(*)", "sum(requests)", "sum(errors)").collect()[0])
spark.stop()
