package tidemark.trips;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import tidemark.rows.Rows;
import tidemark.rows.Schema;
import tidemark.simulator.FileStream;
import tidemark.simulator.Simulation;
import tidemark.simulator.Simulator;

/**
 * Yellow-taxi trips with the 19 public columns, a minute of drop-offs to a file, in no order. One trip in fifty is
 * held back to the next file.
 */
public record TripStream(long seed, int linesPerFile, int files) implements FileStream {
    public static final String ZONES = "zones";
    public static final Schema ZONE_COLUMNS = Schema.of("locationid int, borough string");
    public static final Simulation SIMULATION = new Simulation(500, TripStream::new, Map.of(ZONES, zones()));
    public static final String PREFIX = "trips-";

    private static final LocalDateTime START = LocalDateTime.of(2024, 1, 15, 8, 0);
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT);

    /** The table that goes with this stream. It is made up, and fits no real trips. */
    private static Rows zones() {
        try (InputStream table = requireNonNull(TripStream.class.getResourceAsStream("zones.csv"))) {
            return Rows.read(new InputStreamReader(table, UTF_8), ZONE_COLUMNS);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public String fileName(int index) {
        return String.format(Locale.ROOT, PREFIX + "%05d.json", index);
    }

    @Override
    public void write(int index, Writer text) throws IOException {
        Random random = Simulator.random(seed, index);
        int fromBefore = heldBack(index - 1);
        for (int left = linesPerFile - heldBack(index) + fromBefore; left > 0; left--) {
            boolean held = random.nextInt(left) < fromBefore;
            fromBefore -= held ? 1 : 0;
            text.write(trip(START.plusMinutes(held ? index - 1 : index).plusSeconds(random.nextInt(60)), random));
        }
    }

    private int heldBack(int index) {
        if (index < 0 || index == files - 1) {
            return 0;
        }
        Random random = Simulator.random(~seed, index);
        return (int) IntStream.range(0, linesPerFile)
                .filter(trip -> random.nextInt(50) == 0)
                .count();
    }

    private static String trip(LocalDateTime dropOff, Random random) {
        int zone = pickUpZone(random);
        int hundredthsOfMile = 30 + (int) (180 * StrictMath.exp(0.8 * random.nextGaussian()));
        int fare = 300 + hundredthsOfMile * 7 / 2;
        boolean card = random.nextInt(4) > 0;
        int tip = card ? fare / 5 : 0;
        int congestion = zone >= 2 && zone <= 70 ? 250 : 0;
        return "{\"VendorID\": " + (1 + random.nextInt(2))
                + ", \"tpep_pickup_datetime\": \"" + TIME.format(dropOff.minusSeconds(60 + hundredthsOfMile * 3L))
                + "\", \"tpep_dropoff_datetime\": \"" + TIME.format(dropOff)
                + "\", \"passenger_count\": " + (1 + random.nextInt(4))
                + ", \"trip_distance\": " + hundredths(hundredthsOfMile)
                + ", \"RatecodeID\": 1, \"store_and_fwd_flag\": \"N\", \"PULocationID\": " + zone
                + ", \"DOLocationID\": " + (1 + random.nextInt(263))
                + ", \"payment_type\": " + (card ? 1 : 2)
                + ", \"fare_amount\": " + hundredths(fare)
                + ", \"extra\": 0.0, \"mta_tax\": 0.5, \"tip_amount\": " + hundredths(tip)
                + ", \"tolls_amount\": 0.0, \"improvement_surcharge\": 1.0"
                + ", \"total_amount\": " + hundredths(fare + 50 + tip + 100 + congestion)
                + ", \"congestion_surcharge\": " + hundredths(congestion)
                + ", \"Airport_fee\": 0.0}\n";
    }

    /** In our table, zones 2 to 70 are Manhattan and 71 to 139 Queens. */
    private static int pickUpZone(Random random) {
        int share = random.nextInt(100);
        return share < 75 ? 2 + random.nextInt(69) : share < 82 ? 71 + random.nextInt(69) : 1 + random.nextInt(263);
    }

    private static BigDecimal hundredths(int count) {
        return BigDecimal.valueOf(count, 2);
    }
}
