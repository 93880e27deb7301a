package tidemark.flink.trips;

import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.Nullable;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.TextLineInputFormat;
import org.apache.flink.core.fs.Path;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.dataformat.csv.CsvMapper;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.dataformat.csv.CsvParser;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Collector;
import org.apache.flink.util.ParameterTool;

/** TP 9 in Flink's DataStream API: the trips and the revenue of each borough, from taxi trips in JSON Lines. */
public final class DataStreamTrips {
    private static final ObjectMapper JSON = new ObjectMapper();

    public static void main(String[] args) throws Exception {
        ParameterTool options = ParameterTool.fromArgs(args);
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(1);
        env.enableCheckpointing(5_000);

        // source
        FileSource<String> files = FileSource.forRecordStreamFormat(
                        new TextLineInputFormat(), new Path(options.get("input", "stream/trips")))
                .monitorContinuously(Duration.ofSeconds(1))
                .build();
        DataStream<String> lines = env.fromSource(files, WatermarkStrategy.noWatermarks(), "trips");

        // parse: money is a decimal, since a sum of doubles depends on the order of its terms
        DataStream<Trip> trips = lines.map(line -> JSON.readValue(line, Trip.class));

        // join: the static table travels with the function, so there is no state
        Map<Integer, String> boroughs = readZones(options.get("zones", "zones.csv"));
        DataStream<Total> located = trips.flatMap((Trip trip, Collector<Total> out) -> {
                    String borough = boroughs.get(trip.PULocationID);
                    if (borough != null) {
                        out.collect(new Total(borough, 1, trip.revenue()));
                    }
                })
                .returns(Total.class);

        // aggregate
        DataStream<Total> totals = located.keyBy(Total::borough)
                .reduce((total, trip) -> new Total(
                        trip.borough(),
                        total.trips() + trip.trips(),
                        total.revenue().add(trip.revenue())));

        // sink: Flink has no complete mode, and gives a borough's new total at each trip
        totals.print("boroughs");

        // start
        env.execute("TP 9");
    }

    /** The two fields of a trip that the job uses, under their names in the JSON. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    public static final class Trip {
        public @Nullable Integer PULocationID;
        public @Nullable BigDecimal total_amount;

        /** In cents. A missing amount adds nothing. */
        BigDecimal revenue() {
            return (total_amount == null ? BigDecimal.ZERO : total_amount).setScale(2, RoundingMode.HALF_UP);
        }
    }

    public record Total(String borough, long trips, BigDecimal revenue) {}

    /** The borough of each zone, from a CSV file that has a header and starts with those two columns. */
    private static Map<Integer, String> readZones(String file) throws IOException {
        String[][] rows =
                new CsvMapper().enable(CsvParser.Feature.WRAP_AS_ARRAY).readValue(new File(file), String[][].class);
        return Stream.of(rows).skip(1).collect(Collectors.toMap(row -> Integer.valueOf(row[0]), row -> row[1]));
    }
}
