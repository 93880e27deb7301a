package tidemark.spark.trips;

import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.sum;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import tidemark.spark.harness.SparkEngine;
import tidemark.spark.harness.SparkJob;
import tidemark.trips.TripsJob;

/** TP 9 in Spark Structured Streaming. Given lines that are not a stream, it is the bonus's batch query. */
public final class SparkTrips implements SparkJob.Query<TripsJob> {
    @Override
    public Dataset<Row> define(Inputs inputs, TripsJob job) {
        // parse: a missing amount adds nothing
        Dataset<Row> trips = inputs.lines()
                .selectExpr("from_json(value, 'PULocationID INT, total_amount DECIMAL(18, 2)') AS trip")
                .selectExpr("trip.PULocationID AS zone", "coalesce(trip.total_amount, 0) AS amount");

        // join: a stream joined with a static table keeps no state
        Dataset<Row> located =
                trips.join(broadcast(inputs.table("zones")), col("zone").equalTo(col("locationid")));

        // aggregate: in complete mode, Spark emits the whole table after each batch
        return located.groupBy("borough")
                .agg(count("*").as("trips"), sum("amount").as("revenue"));
    }

    public static void main(String[] arguments) throws Exception {
        SparkEngine.runAlone(new TripsJob(), arguments);
    }
}
