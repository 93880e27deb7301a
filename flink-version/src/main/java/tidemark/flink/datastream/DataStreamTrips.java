package tidemark.flink.datastream;

import java.util.function.Consumer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.Collector;
import tidemark.flink.FlinkMain;
import tidemark.flink.clock.StepClock;
import tidemark.flink.records.BoroughResult;
import tidemark.flink.records.Parsing;
import tidemark.flink.records.TripEvent;
import tidemark.format.ZoneTable;
import tidemark.job.Job;
import tidemark.job.Side;

/** TP 9 in Flink's DataStream API. In batch execution mode, it is the bonus's batch query. */
public final class DataStreamTrips {
    private DataStreamTrips() {}

    public static void define(
            DataStream<String> lines, StepClock clock, ZoneTable zones, Consumer<DataStream<BoroughResult>> sink) {
        // parse
        DataStream<TripEvent> trips = clock.withSteps(Parsing.trips(lines));

        // join: the static table travels with the function, so there is no state
        DataStream<BoroughResult> located = trips.flatMap((TripEvent trip, Collector<BoroughResult> out) -> {
                    String borough = zones.boroughOf(trip.zone());
                    if (borough != null) {
                        out.collect(new BoroughResult(trip.step(), borough, 1, trip.amount()));
                    }
                })
                .returns(BoroughResult.class)
                .forceNonParallel();

        // aggregate: Flink emits a borough's total at each trip, and the sink keeps the last of each batch
        DataStream<BoroughResult> boroughs = located.keyBy(BoroughResult::borough)
                .reduce((total, trip) -> new BoroughResult(
                        trip.step(),
                        trip.borough(),
                        total.trips() + trip.trips(),
                        total.revenue().add(trip.revenue())))
                .uid("boroughs");

        sink.accept(boroughs);
    }

    public static void main(String[] arguments) throws Exception {
        FlinkMain.runAlone(Side.FLINK_DATASTREAM, Job.TRIPS, arguments);
    }
}
