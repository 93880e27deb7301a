package tidemark.spark.trips;

import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.sum;

import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamReader;
import org.apache.spark.sql.streaming.DataStreamWriter;

/** TP 9 in Spark Structured Streaming: the trips and the revenue of each borough, from taxi trips in JSON Lines. */
public final class SparkTrips {
    public static void main(String[] args) throws Exception {
        SparkConf conf = new SparkConf()
                .setIfMissing("spark.master", "local[*]")
                .setIfMissing("spark.sql.shuffle.partitions", "4")
                .set("spark.sql.session.timeZone", "UTC");
        SparkSession spark = SparkSession.builder().appName("TP 9").config(conf).getOrCreate();

        // source
        DataStreamReader files = spark.readStream().option("maxFilesPerTrigger", 2);

        // parse: money is a decimal, since a sum of doubles depends on the order of its terms
        Dataset<Row> trips = files.schema("PULocationID INT, total_amount DECIMAL(18, 2)")
                .json(option(args, "input", "stream/trips"));

        // join: a stream joined with a static table keeps no state
        Dataset<Row> zones = spark.read()
                .option("header", true)
                .schema("LocationID INT, borough STRING")
                .csv(option(args, "zones", "zones.csv"));
        Dataset<Row> located = trips.join(broadcast(zones), col("PULocationID").equalTo(col("LocationID")));

        // aggregate: a missing amount adds nothing
        Dataset<Row> totals = located.groupBy("borough")
                .agg(
                        count("*").as("trips"),
                        sum(coalesce(col("total_amount"), lit(0))).as("revenue"));

        // sink: in complete mode, Spark gives the whole table after each batch
        DataStreamWriter<Row> sink = totals.writeStream()
                .queryName("boroughs")
                .outputMode("complete")
                .format("console");

        // start
        sink.start().awaitTermination();
    }

    /** The word after {@code --name}, if that is among the arguments. */
    private static String option(String[] args, String name, String usual) {
        int at = List.of(args).indexOf("--" + name);
        return at < 0 ? usual : args[at + 1];
    }
}
