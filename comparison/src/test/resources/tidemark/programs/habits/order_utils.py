"""What the order jobs share."""
from pyspark.sql.types import LongType, StringType, StructField, StructType, TimestampType

ORDER_SCHEMA = StructType(
    [
        StructField("order_id", LongType()),
        StructField("store", StringType()),
        StructField("cents", LongType()),
        StructField("ts", TimestampType()),
    ]
)


def clean_store(name):
    return name.strip().lower() if name else None
