package tidemark.flink.table;

import static org.apache.flink.table.api.Expressions.$;
import static org.apache.flink.table.api.Expressions.lit;

import java.util.function.Consumer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableDescriptor;
import tidemark.flink.FlinkMain;
import tidemark.flink.clock.StepClock;
import tidemark.flink.records.Parsing;
import tidemark.job.Job;
import tidemark.job.Side;

/** TP 9 in Flink's Table API. In batch execution mode, it is the bonus's batch query. */
public final class TableTrips {
    private TableTrips() {}

    public static void define(
            Tables tables, DataStream<String> lines, StepClock clock, TableDescriptor zones, Consumer<Table> sink) {
        // parse
        tables.name("trips", tables.withArrivalTime(clock.withSteps(Parsing.trips(lines))));

        // join: a lookup keeps no state, where a regular join would keep every trip
        tables.name("zones", zones);
        Table located = tables.query("""
                SELECT trips.step, zones.borough, trips.amount
                FROM trips JOIN zones FOR SYSTEM_TIME AS OF trips.arrival ON trips.zone = zones.id
                """);

        // aggregate: Flink emits a borough's total at each trip, and the sink keeps the last of each batch
        Table boroughs = located.groupBy($("borough"))
                .select(
                        $("step").max().as("step"),
                        $("borough"),
                        lit(1).count().as("trips"),
                        $("amount").sum().as("revenue"));

        sink.accept(boroughs);
    }

    public static void main(String[] arguments) throws Exception {
        FlinkMain.runAlone(Side.FLINK_TABLE, Job.TRIPS, arguments);
    }
}
