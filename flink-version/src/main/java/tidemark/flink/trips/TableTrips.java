package tidemark.flink.trips;

import static org.apache.flink.table.api.Expressions.$;
import static org.apache.flink.table.api.Expressions.lit;

import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import tidemark.flink.harness.FlinkEngine;
import tidemark.flink.harness.FlinkJob;
import tidemark.job.Side;
import tidemark.trips.Trip;
import tidemark.trips.TripsJob;

/** TP 9 in Flink's Table API. In batch execution mode, it is the bonus's batch query. */
public final class TableTrips implements FlinkJob.InTable<TripsJob> {
    @Override
    public Table define(StreamTableEnvironment tables, Inputs inputs, TripsJob job) {
        // parse: a lookup join needs a processing time
        tables.createTemporaryView(
                "trips",
                inputs.lines().map(Trip::fromJson),
                Schema.newBuilder().columnByExpression("arrival", "PROCTIME()").build());

        // join: a lookup keeps no state, where a regular join would keep every trip
        Table located = tables.sqlQuery("""
                SELECT borough, COALESCE(CAST(amount AS DECIMAL(18, 2)), 0) AS amount
                FROM trips JOIN zones FOR SYSTEM_TIME AS OF trips.arrival ON trips.zone = zones.locationid
                """);

        // aggregate: Flink retracts a borough's total at each trip, and emits the new one
        return located.groupBy($("borough"))
                .select(
                        $("borough"),
                        lit(1).count().as("trips"),
                        $("amount").sum().as("revenue"));
    }

    public static void main(String[] arguments) throws Exception {
        FlinkEngine.runAlone(Side.FLINK_TABLE, new TripsJob(), arguments);
    }
}
