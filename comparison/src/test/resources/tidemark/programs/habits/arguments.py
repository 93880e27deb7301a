"""Revenue per store and minute, from a landing folder."""
import argparse
import sys

from pyspark.sql import SparkSession, functions as F


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--source", required=True)
    parser.add_argument("--target", required=True)
    parser.add_argument("--delay-minutes", type=int, default=5)
    args = parser.parse_args()

    spark = SparkSession.builder.config("spark.sql.shuffle.partitions", 8).getOrCreate()
    try:
        query = (
            spark.readStream.schema("order_id LONG, store STRING, cents LONG, ts TIMESTAMP")
            .json(args.source)
            .withWatermark("ts", f"{args.delay_minutes} minutes")
            .groupBy(F.window("ts", "1 minute"), "store")
            .agg(F.count("*").alias("orders"), F.sum("cents").alias("cents"))
            .selectExpr("window.start AS window_start", "store", "orders", "cents")
            .writeStream.format("json")
            .option("path", args.target)
            .option("checkpointLocation", f"{args.target}/_checkpoint")
            .trigger(availableNow=True)
            .start()
        )
        query.awaitTermination()
    except Exception as error:
        print(f"Job failed: {error}", file=sys.stderr)
        return 1
    finally:
        spark.stop()
    return 0


if __name__ == "__main__":
    sys.exit(main())
