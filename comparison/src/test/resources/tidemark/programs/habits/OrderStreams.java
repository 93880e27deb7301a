package shop;

import static org.apache.spark.sql.functions.*;

import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.*;
import org.apache.spark.sql.streaming.*;
import org.apache.spark.sql.types.StructType;

/** The sources and sinks that the order jobs share. */
final class OrderStreams {
    private static final StructType ORDER = StructType.fromDDL("order_id LONG, store STRING, cents LONG, ts TIMESTAMP");

    static Dataset<Row> read(SparkSession spark, String topic) {
        return spark.readStream()
                .format("kafka")
                .option("kafka.bootstrap.servers", "kafka.shop.invalid:9092")
                .option("subscribe", topic)
                .load()
                .select(from_json(col("value").cast("string"), ORDER).as("o"))
                .select("o.*");
    }

    static StreamingQuery write(Dataset<Row> rows, String name) throws TimeoutException {
        return rows.writeStream()
                .format("parquet")
                .option("checkpointLocation", "checkpoints/" + name)
                .trigger(Trigger.ProcessingTime("1 minute"))
                .start("s3a://lake.shop.invalid/" + name);
    }
}
