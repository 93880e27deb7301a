package tidemark.trips;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tidemark.history.Results;
import tidemark.job.BuiltIn;
import tidemark.job.Clock;
import tidemark.job.Mode;
import tidemark.job.Side;
import tidemark.rows.Rows;
import tidemark.rows.Schema;
import tidemark.rows.Values;
import tidemark.simulator.FileStream;
import tidemark.simulator.Simulation;

/** TP 9: trips and revenue for each borough. It has no settings. */
public record TripsJob() implements BuiltIn {
    public static final String ZONES = "zones";
    public static final Schema ZONE_COLUMNS = Schema.of("locationid int, borough string");
    public static final Schema COLUMNS = Schema.of("borough string, trips bigint, revenue decimal");
    private static final String BOROUGHS = "boroughs.csv";

    /** The borough of each zone. */
    public static Map<Integer, String> boroughs(Rows zones) {
        return zones.list().stream()
                .collect(Collectors.toMap(
                        zone -> ((Long) requireNonNull(zone.get(0))).intValue(), zone -> Values.text(zone.get(1))));
    }

    @Override
    public List<String> names() {
        return List.of("trips", "courses");
    }

    @Override
    public Map<String, String> settings() {
        return Map.of();
    }

    @Override
    public TripsJob with(Map<String, String> settings) {
        return this;
    }

    @Override
    public Input input() {
        return new Input(".json", 2, false);
    }

    @Override
    public Map<String, Schema> tables() {
        return Map.of(ZONES, ZONE_COLUMNS);
    }

    @Override
    public List<String> key() {
        return List.of("borough");
    }

    @Override
    public Mode mode() {
        return Mode.COMPLETE;
    }

    @Override
    public Clock clock() {
        return Clock.SHARED;
    }

    @Override
    public String code(Side side) {
        return switch (side.name()) {
            case "spark" -> "tidemark.spark.trips.SparkTrips";
            case "flink-datastream" -> "tidemark.flink.trips.DataStreamTrips";
            default -> "tidemark.flink.trips.TableTrips";
        };
    }

    @Override
    public boolean hasBatchQuery() {
        return true;
    }

    @Override
    public List<String> viewNames() {
        return List.of(BOROUGHS);
    }

    @Override
    public Map<String, Rows> views(Results results) {
        return Map.of(BOROUGHS, results.history().byBatch(COLUMNS, true));
    }

    @Override
    public Simulation simulation() {
        return new Simulation() {
            @Override
            public int linesPerFile() {
                return TripStream.COURSE_LINES;
            }

            @Override
            public FileStream stream(long seed, int linesPerFile, int files) {
                return new TripStream(seed, linesPerFile, files);
            }

            @Override
            public Map<String, Rows> tables() throws IOException {
                return Map.of(ZONES, TripStream.zones());
            }

            @Override
            public String toRecord(String line) {
                return line;
            }
        };
    }
}
