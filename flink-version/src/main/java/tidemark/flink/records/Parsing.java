package tidemark.flink.records;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.apache.flink.streaming.api.datastream.DataStream;
import tidemark.format.LogFormat;
import tidemark.format.Request;
import tidemark.format.Trip;

/**
 * The parse stage. It runs as one task with the reader and the clock: records spread over several tasks would lose
 * their order, and with it their place between two watermarks.
 */
public final class Parsing {
    /** What the reader emits after a step's last line. No step file holds a blank line. */
    public static final String END_OF_STEP = "";

    private Parsing() {}

    public static DataStream<LogEvent> requests(DataStream<String> lines) {
        return lines.map(Parsing::request).name("parse").forceNonParallel();
    }

    public static DataStream<TripEvent> trips(DataStream<String> lines) {
        return lines.map(Parsing::trip).name("parse").forceNonParallel();
    }

    private static LogEvent request(String line) {
        if (line.equals(END_OF_STEP)) {
            return LogEvent.MARKER;
        }
        Request request = LogFormat.read(line);
        return new LogEvent(0, request.time(), request.endpoint(), request.status(), request.latency());
    }

    private static TripEvent trip(String line) throws JsonProcessingException {
        if (line.equals(END_OF_STEP)) {
            return TripEvent.MARKER;
        }
        JsonNode trip = Json.MAPPER.readTree(line);
        JsonNode zone = trip.path(Trip.ZONE);
        BigDecimal amount = trip.path(Trip.AMOUNT).decimalValue().setScale(2, RoundingMode.HALF_UP);
        return new TripEvent(0, zone.isNumber() ? zone.intValue() : null, amount);
    }

    /** Loaded by the first trip, so that the logs job never pays for it. */
    private static final class Json {
        static final ObjectMapper MAPPER = new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
    }
}
