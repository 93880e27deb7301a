package tidemark.spark.job;

import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.sum;

import java.util.function.Consumer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import tidemark.job.Job;
import tidemark.spark.SparkMain;

/** TP 9 in Spark Structured Streaming. Given lines that are not a stream, it is the bonus's batch query. */
public final class SparkTrips {
    private SparkTrips() {}

    public static void define(Dataset<Row> lines, Dataset<Row> zones, Consumer<Dataset<Row>> sink) {
        // parse
        Dataset<Row> trips = Parsing.trips(lines);

        // join: a stream joined with a static table keeps no state
        Dataset<Row> located = trips.join(broadcast(zones), "zone");

        // aggregate: in complete mode, Spark emits the whole table after each batch
        Dataset<Row> boroughs = located.groupBy("borough")
                .agg(count("*").as("trips"), sum("amount").as("revenue"));

        sink.accept(boroughs);
    }

    public static void main(String[] arguments) throws Exception {
        SparkMain.runAlone(Job.TRIPS, arguments);
    }
}
