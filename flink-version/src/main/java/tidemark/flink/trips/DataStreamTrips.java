package tidemark.flink.trips;

import java.math.BigDecimal;
import java.util.Map;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.Collector;
import tidemark.flink.harness.FlinkEngine;
import tidemark.flink.harness.FlinkJob;
import tidemark.job.Side;
import tidemark.trips.Trip;
import tidemark.trips.TripsJob;

/** TP 9 in Flink's DataStream API. In batch execution mode, it is the bonus's batch query. */
public final class DataStreamTrips implements FlinkJob.InDataStream<TripsJob> {
    public record Total(String borough, long trips, BigDecimal revenue) {}

    @Override
    public DataStream<Total> define(Inputs inputs, TripsJob job) {
        // parse
        DataStream<Trip> trips = inputs.lines().map(Trip::fromJson);

        // join: the static table travels with the function, so there is no state
        Map<Integer, String> boroughs = TripsJob.boroughs(inputs.table("zones"));
        DataStream<Total> located = trips.flatMap((Trip trip, Collector<Total> out) -> {
                    String borough = boroughs.get(trip.zone());
                    if (borough != null) {
                        out.collect(new Total(borough, 1, trip.revenue()));
                    }
                })
                .returns(Total.class);

        // aggregate: Flink emits a borough's total at each trip, and the last of each batch stands
        return located.keyBy(Total::borough)
                .reduce((total, trip) -> new Total(
                        trip.borough(),
                        total.trips() + trip.trips(),
                        total.revenue().add(trip.revenue())));
    }

    public static void main(String[] arguments) throws Exception {
        FlinkEngine.runAlone(Side.FLINK_DATASTREAM, new TripsJob(), arguments);
    }
}
