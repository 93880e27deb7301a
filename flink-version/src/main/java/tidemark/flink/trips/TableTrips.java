package tidemark.flink.trips;

import static org.apache.flink.table.api.Expressions.$;
import static org.apache.flink.table.api.Expressions.call;
import static org.apache.flink.table.api.Expressions.lit;

import java.io.File;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.Nullable;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.dataformat.csv.CsvMapper;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.dataformat.csv.CsvParser;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.util.ParameterTool;

/** TP 9 in Flink's Table API: the trips and the revenue of each borough, from taxi trips in JSON Lines. */
public final class TableTrips {
    public static void main(String[] args) throws Exception {
        ParameterTool options = ParameterTool.fromArgs(args);
        TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
        tables.getConfig().set("parallelism.default", "1").set("execution.checkpointing.interval", "5 s");

        // source
        TableDescriptor.Builder files = TableDescriptor.forConnector("filesystem")
                .option("path", options.get("input", "stream/trips"))
                .option("source.monitor-interval", "1 s");

        // parse: money is a decimal, since a sum of doubles depends on the order of its terms
        Schema columns = Schema.newBuilder()
                .column("PULocationID", "INT")
                .column("total_amount", "DECIMAL(18, 2)")
                .build();
        Table trips = tables.from(files.format("json").schema(columns).build());

        // join: a JOIN with a file would keep every trip in state, so the static table travels with a function
        BoroughOf boroughOf = new BoroughOf(readZones(options.get("zones", "zones.csv")));
        Table located = trips.addColumns(call(boroughOf, $("PULocationID")).as("borough"))
                .where($("borough").isNotNull());

        // aggregate: a missing amount adds nothing
        Table totals = located.groupBy($("borough"))
                .select(
                        $("borough"),
                        lit(1).count().as("trips"),
                        $("total_amount").ifNull(0).sum().as("revenue"));

        // sink: Flink has no complete mode. At each trip it takes a borough's total back, and gives the new one
        TableDescriptor sink = TableDescriptor.forConnector("print")
                .option("print-identifier", "boroughs")
                .build();

        // start
        totals.executeInsert(sink).await();
    }

    public static final class BoroughOf extends ScalarFunction {
        private final Map<Integer, String> boroughs;

        BoroughOf(Map<Integer, String> boroughs) {
            this.boroughs = boroughs;
        }

        public @Nullable String eval(@Nullable Integer zone) {
            return boroughs.get(zone);
        }
    }

    /** The borough of each zone, from a CSV file that has a header and starts with those two columns. */
    private static Map<Integer, String> readZones(String file) throws IOException {
        String[][] rows =
                new CsvMapper().enable(CsvParser.Feature.WRAP_AS_ARRAY).readValue(new File(file), String[][].class);
        return Stream.of(rows).skip(1).collect(Collectors.toMap(row -> Integer.valueOf(row[0]), row -> row[1]));
    }
}
